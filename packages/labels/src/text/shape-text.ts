import type { Box } from '../geometry/box.ts';
import { EM, type Quad } from '../sprite.ts';
import { breakLines } from './break-lines.ts';
import type { Cell } from './cell.ts';

/** Lengths are in pixels of a font of size `EM`. */
export interface TextOptions {
  maxWidth: number;
  lineHeight: number;
  spacing: number;
  /** 0 is left and 1 is right. */
  justify: number;
  /** Vertical text is laid out in rows too, and turned as a whole afterwards. */
  vertical?: 'column' | 'line';
}

/** Shaped text, with its top left corner at the origin. */
export interface Block {
  width: number;
  height: number;
  quads: Quad[];
}

/** From the middle of a line up to the pen. Glyph ranges do not say, so this is MapLibre's guess. */
const PEN_RISE = 17;

/** Rule L2 of UAX 9: from the highest level down, reverse each run at that level or above. */
function inVisualOrder(cells: Cell[], level = 1): Cell[] {
  if (cells.every((cell) => cell.level < level)) return cells;
  const ordered: Cell[] = [];
  for (let start = 0, end = 0; end <= cells.length; end++) {
    if (cells[end]?.level >= level) continue;
    ordered.push(...inVisualOrder(cells.slice(start, end), level + 1).toReversed());
    if (cells[end]) ordered.push(cells[end]);
    start = end + 1;
  }
  return ordered;
}

function trim(cells: Cell[]): Cell[] {
  const isInk = ({ char }: Cell): string => char.trim();
  return cells.slice(cells.findIndex(isInk), cells.findLastIndex(isInk) + 1);
}

function sizeOf({ glyph, scale, section }: Cell, side: 'width' | 'height'): number {
  return (section.image && glyph ? glyph[side] / glyph.pixelRatio : EM) * scale;
}

/** A cell's quad about the middle of its advance, with one clear texel all round. */
function quadOf({ glyph, scale, isUpright, section }: Cell, advance: number): Quad {
  const { width, height, pixelRatio } = glyph!;
  const texel = scale / pixelRatio;
  const left = glyph!.left * scale - texel - advance / 2;
  const top = glyph!.top * scale - texel;
  const [right, bottom] = [left + (width + 2) * texel, top + (height + 2) * texel];
  let box: Box = [left, top, right, bottom];
  if (isUpright) {
    const x = PEN_RISE - EM - advance / 2;
    const y = PEN_RISE - (section.image ? (EM - advance) / 2 : 0);
    box = [x + top, y - right, x + bottom, y - left];
  }
  const source: Box = [-1, -1, width + 1, height + 1];
  return { sprite: glyph!, x: 0, y: 0, box, source, isTurned: isUpright, color: section.color };
}

/** Lays out cells that have their glyphs. */
export function shapeText(cells: Cell[], options: TextOptions): Block {
  const { lineHeight, spacing, justify, vertical } = options;
  const quads: Quad[] = [];
  let [width, height, tallest] = [0, 0, 0];
  for (const line of breakLines(cells, options.maxWidth, spacing)) {
    const row = inVisualOrder(trim(line));
    const scale = Math.max(0, ...row.map(({ section }) => section.scale));
    const extent = (side: 'width' | 'height'): number =>
      Math.max(scale * EM, ...row.map((cell) => sizeOf(cell, side)));
    const [rowWidth, rowHeight] = [vertical ? extent('width') : 0, extent('height')];
    // What an image adds to the line's height.
    const excess = (vertical === 'column' ? rowWidth : rowHeight) - scale * EM;
    const first = quads.length;
    let pen = 0;
    for (const cell of row) {
      const { glyph, section, isUpright } = cell;
      if (!glyph) continue;
      const cellHeight = sizeOf(cell, 'height');
      const advance = isUpright && section.image ? cellHeight : glyph.advance * cell.scale;
      if (glyph.width) {
        const quad = quadOf(cell, advance);
        quad.x = pen + advance / 2;
        quad.y =
          height + (isUpright ? rowWidth - cellHeight : (rowHeight - cellHeight) * section.align);
        if (vertical === 'column') {
          quad.y += section.image ? (sizeOf(cell, 'width') - EM) / 2 : (cell.scale - 1) * EM;
          quad.y -= Math.max(excess, (scale - 1) * EM) / 2;
        }
        quads.push(quad);
      }
      pen += (isUpright ? cellHeight : advance) + spacing;
    }
    for (const quad of quads.slice(first)) quad.x -= (pen - spacing) * justify;
    const step = lineHeight * scale + excess;
    width = Math.max(width, pen - spacing);
    tallest = Math.max(tallest, step);
    height += row.length > 0 ? step : lineHeight;
  }
  for (const quad of quads) {
    quad.x += width * justify;
    if (tallest === lineHeight) quad.y += lineHeight / 2 - PEN_RISE;
  }
  return { width, height, quads };
}
