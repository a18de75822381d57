import type { PartName } from './paint.ts';

/**
 * A vertex: its corner (2 floats), its glyph's distance along the line (float), its texel (2 × 16
 * bits), its record shifted left by `KIND_BITS` over its kind (32 bits), and its own colour (RGBA).
 */
export const VERTEX_BYTES = 24;

export const KIND_BITS = 5;
/** What a quad draws. A crisp picture is not scaled, and so needs no filtering. */
export const KIND = { fill: 1, halo: 2, picture: 4, ownColor: 8, crisp: 16 } as const;

/**
 * A record describes a text or an icon, in texels of four floats:
 *
 *     0   x and y from the mesh's origin in Mercator, the ground's height, and the lift above it
 *     1   the row of its layer's paint, flags, opacity, and the texel of its own paint or 0
 *     2   the shift, the line's slope, and the line's points ahead + 256 × those behind
 *     3…  one point ahead and one behind, from the anchor in Mercator
 */
export const RECORD_TEXELS = 3;
export const RECORD_TEXTURE_WIDTH = 1024;

export const FLAG = {
  isText: 1,
  followsLine: 2,
  liesOnMap: 4,
  turns: 8,
  hasPerspective: 16,
  wasFadingIn: 32,
  isFadingIn: 64,
  /** Text on its icon, as on a shield. */
  isOnIcon: 128,
} as const;

/** The labels of one placement, ready to draw from any camera near the one that they were for. */
export interface LabelMesh {
  /** Four for each quad. */
  vertices: Float32Array;
  records: Float32Array;
  /** By id, with the row of paint that each part in use expects. A layer has two rows at most. */
  layers: Map<string, { firstQuad: number; quads: number; rows: Map<PartName, number> }>;
  origin: [x: number, y: number];
  /** A feature's own paint is given for this zoom and the next. */
  paintZoom: number;
  /** Whether some label stands upright along a line, which needs a slower shader. */
  hasUprightLines: boolean;
  isFading: boolean;
}
