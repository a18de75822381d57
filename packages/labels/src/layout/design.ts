import type { Scope } from '@alpenglow/style';
import type { Box, Vec2 } from '../geometry/box.ts';
import type { Quad } from '../sprite.ts';
import type { PartRules } from './rules.ts';

/** One way to draw a symbol's text, or its icon. Quads are in pixels at a size of 1 or of `EM`. */
export interface Figure {
  /** Tells it from the other figures of its symbol, in any tile. */
  id: string;
  isText: boolean;
  rules: PartRules;
  /** Whether its pictures show neither turned nor scaled. */
  isPlain: boolean;
  quads: Quad[];
  /** Added to each quad's place. */
  origin: Vec2;
  /** Radians clockwise about the anchor, or about each glyph along a line. */
  turn: number;
  /** Pixels in a unit of the quads, at the size that the symbol is laid out for. */
  scale: number;
  /** What it keeps clear, in pixels. Along a line only its height counts. */
  box: Box;
  /** Moves all of it, in the quads' units: to a variable anchor's side, or along and off a line. */
  shift: Vec2;
  /** Whether it is one of several sides. */
  isMovable?: boolean;
}

/** A place that text may take, with the icon that goes with it. */
export interface Choice {
  text: Figure;
  icon: Figure | undefined;
  /** A callout's line to the ground. */
  leader?: Figure;
}

/** All ways to draw the symbols of one feature. */
export interface Design {
  /** Equal for symbols that are the same label, if they are also in the same place. */
  key: string;
  scope: Scope;
  /** By writing mode and then by side, best first. Along a line: level text, then upright text. */
  choices: Choice[][];
  /** The icon when no text is shown. */
  icon: Figure | undefined;
  /** Of the text, in a font of size `EM`. */
  length: number;
  padding: number;
  /** Metres. */
  lift: number;
  /** Whether the halo of one glyph could spoil the next, whatever its width. */
  isTight: boolean;
}
