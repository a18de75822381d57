import type { Color } from '@alpenglow/style';
import type { Glyph } from '../sprite.ts';

/** What one section of a `format` expression gives its characters. */
export interface Section {
  text: string;
  font: string;
  scale: number;
  /** Where it sits in a taller line: 0 is the top and 1 the bottom. */
  align: number;
  color?: Color;
  /** An image's name. Its text is one placeholder. */
  image?: string;
}

/** A character, a cluster or an image. */
export interface Cell {
  char: string;
  section: Section;
  /** The embedding level of UAX 9, which is odd where text runs right to left. */
  level: number;
  scale: number;
  glyph?: Glyph | null;
  isUpright?: boolean;
}

/** For each UTF-16 unit of a text, what stands there once letters are joined, and its level. */
export interface BidiText {
  units: string[];
  levels: ArrayLike<number>;
}
