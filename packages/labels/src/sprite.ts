import type { Color } from '@alpenglow/style';
import type { Box } from './geometry/box.ts';

/** Text is laid out in pixels of a font this large, which is the size of the glyphs' bitmaps. */
export const EM = 24;

/** A picture that the atlas can hold. Its pixels stay with whoever draws. */
export interface Sprite {
  /** Two sprites with one id have the same pixels. */
  id: number;
  /** In texels. */
  width: number;
  height: number;
  pixelRatio: number;
  /** Whether its alpha is a signed distance. */
  sdf?: boolean;
}

export interface Glyph extends Sprite {
  /** From the pen to the bitmap's top left corner, with y down. */
  left: number;
  top: number;
  advance: number;
}

export type TextFit = 'stretchOrShrink' | 'stretchOnly' | 'proportional';

export interface Icon extends Sprite {
  name: string;
  stretchX?: [number, number][];
  stretchY?: [number, number][];
  content?: Box;
  textFitWidth?: TextFit;
  textFitHeight?: TextFit;
}

/** A rectangle that shows a part of a sprite. */
export interface Quad {
  sprite: Sprite;
  /** The point that stays on the line, when text follows one. */
  x: number;
  y: number;
  /** About that point. */
  box: Box;
  /** In texels of the sprite. */
  source: Box;
  /** Whether the picture is turned a quarter to the left, so that it stands up in a column. */
  isTurned?: boolean;
  color?: Color;
}
