import { PbfReader } from 'pbf';
import type { Glyph } from '../sprite.ts';

/** A glyph with its signed distances, one byte a texel. */
export interface GlyphBitmap extends Omit<Glyph, 'id'> {
  data: Uint8Array | Uint8ClampedArray;
}

/** Texels of distance field around a glyph's ink. */
export const GLYPH_BORDER = 3;

/** Fields 1 to 7 of `glyph` in glyphs.proto. */
type Fields = [_: 0, code: number, data: Uint8Array, ...metrics: number[]];

function readField(tag: number, fields: unknown[], pbf: PbfReader): void {
  if (tag === 2) fields[tag] = pbf.readBytes();
  else if (tag <= 7) fields[tag] = tag === 5 || tag === 6 ? pbf.readSVarint() : pbf.readVarint();
}

/** Reads a range of 256 glyphs, by character. Throws if the bytes are something else. */
export function parseGlyphRange(bytes: ArrayBuffer | Uint8Array): Map<string, GlyphBitmap> {
  const glyphs = new Map<string, GlyphBitmap>();
  const readStack = (tag: number, _: unknown, pbf: PbfReader): void => {
    if (tag !== 3) return;
    const [, code, data, inkWidth, inkHeight, left, top, advance] = pbf.readMessage(readField, [
      0,
      0,
      new Uint8Array(0),
      0,
      0,
      0,
      0,
      0,
    ]) as Fields;
    const [width, height] = [inkWidth, inkHeight].map(
      (ink) => data.length && ink + 2 * GLYPH_BORDER,
    );
    if (data.length !== width * height) throw new Error(`glyph ${code} has the wrong size`);
    glyphs.set(String.fromCodePoint(code), {
      width,
      height,
      pixelRatio: 1,
      sdf: true,
      left: left - GLYPH_BORDER,
      top: -top - GLYPH_BORDER,
      advance,
      data,
    });
  };
  new PbfReader(bytes).readFields((tag, _, pbf) => tag === 1 && pbf.readMessage(readStack, 0), 0);
  return glyphs;
}
