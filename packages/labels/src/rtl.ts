import bidiFactory from 'bidi-js';
import type { BidiText } from './text/cell.ts';
import { joinArabic } from './text/join-arabic.ts';

// The package's types describe its CommonJS build, where the default export is one level down.
const bidi = (bidiFactory as unknown as typeof bidiFactory.default)();

/** They steer direction and joining, and draw nothing. */
const CONTROL = /[\p{Bidi_Control}\p{Join_Control}]/u;

/** Joins Arabic letters, mirrors brackets and finds the embedding levels of UAX 9. */
export function resolveBidi(text: string): BidiText {
  const { levels } = bidi.getEmbeddingLevels(text);
  const units = joinArabic(text).map((unit, i) =>
    CONTROL.test(unit) ? '' : (levels[i] & 1 && unit && bidi.getMirroredCharacter(unit)) || unit,
  );
  return { units, levels };
}
