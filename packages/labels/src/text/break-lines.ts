import type { Cell } from './cell.ts';
import { BREAKS_ANYWHERE, UNSPACED } from './scripts.ts';

const BREAKS_AFTER = '\n\r &)+-/\u00ad\u00b7\u200b\u2010\u2013\u2027';

let words: Intl.Segmenter | undefined;

interface Break {
  index: number;
  x: number;
  cost: number;
  previous?: Break;
}

/** MapLibre's weights, so that lines break in the same places. Their squares are costs. */
function penaltyBetween(before: string, after: string, hasHints: boolean): number {
  let penalty = '\n\r'.includes(before) ? -10_000 : 0;
  if (hasHints && BREAKS_ANYWHERE.test(before)) penalty += 150;
  if ('(（'.includes(before)) penalty += 50;
  if (')）'.includes(after)) penalty += 50;
  return penalty * Math.abs(penalty);
}

function wordStarts(text: string): Set<number> | undefined {
  if (!UNSPACED.test(text)) return undefined;
  words ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  const segments = [...words.segment(text)].filter(({ segment }) => UNSPACED.test(segment));
  return new Set(segments.map(({ index }) => index));
}

/** Cuts text into lines that are as even as can be, after Knuth and Plass 1981. */
function evenLines(cells: Cell[], maxWidth: number, spacing: number): Cell[][] {
  const widths = cells.map(({ glyph, scale }) => (glyph ? glyph.advance * scale + spacing : 0));
  const total = widths.reduce((sum, width) => sum + width, 0);
  const text = cells.map(({ char }) => char).join('');
  if (total <= maxWidth && !/[\n\r]/.test(text)) return [cells];

  const target = total / Math.max(1, Math.ceil(total / maxWidth));
  const hasHints = text.includes('\u200b');
  const starts = wordStarts(text);
  const breaks: Break[] = [{ index: 0, x: 0, cost: 0 }];
  let [x, unit] = [0, 0];
  for (const [i, { char, section }] of cells.entries()) {
    if (char.trim()) x += widths[i];
    unit += char.length;
    const next = cells[i + 1]?.char;
    const mayBreak =
      !next ||
      section.image ||
      BREAKS_AFTER.includes(char) ||
      BREAKS_ANYWHERE.test(char) ||
      (next === '(' && i + 2 < cells.length) ||
      starts?.has(unit);
    if (!mayBreak || char + next === '\r\n') continue;
    const best: Break = { index: i + 1, x, cost: Infinity };
    const penalty = next ? penaltyBetween(char, next, hasHints) : 0;
    for (const previous of breaks) {
      const excess = x - previous.x - target;
      // A short last line looks better than a long one.
      const weight = next ? 1 : excess < 0 ? 0.5 : 2;
      const cost = excess * excess * weight + penalty + previous.cost;
      if (cost <= best.cost) Object.assign(best, { cost, previous });
    }
    breaks.push(best);
  }
  const lines: Cell[][] = [];
  for (let end = breaks.at(-1)!; end.previous; end = end.previous) {
    lines.unshift(cells.slice(end.previous.index, end.index));
  }
  return lines;
}

/** UAX 9 ends a paragraph at these too. */
const SEPARATORS = new Set('\u001c\u001d\u001e\u0085\u2029');

export function breakLines(cells: Cell[], maxWidth: number, spacing: number): Cell[][] {
  return evenLines(cells, maxWidth, spacing).flatMap((line) => {
    const paragraphs: Cell[][] = [[]];
    for (const cell of line) {
      if (SEPARATORS.has(cell.char)) paragraphs.push([]);
      else paragraphs.at(-1)!.push(cell);
    }
    return paragraphs.filter((paragraph, i) => i === 0 || paragraph.length > 0);
  });
}
