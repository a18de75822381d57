import type { Footprints, LabelMesh } from '@alpenglow/labels';
import type { View } from '@alpenglow/projection';
import type { Context } from '../../context.ts';

/** What a worker finds in one tile for its symbol layers. Only the labeller reads it. */
export type TileLabels = string;

/** An image's RGBA, or a glyph's signed distances. */
export interface SpritePixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
  /** Raised when `data` is replaced. */
  version?: number;
}

/** Where sprites lie. `slots` only ever grows: an atlas that starts afresh gets another list. */
export interface LabelAtlas {
  width: number;
  height: number;
  slots: readonly { x: number; y: number; pixels: SpritePixels }[];
}

/** The labels of one frame. */
export interface LabelFrame {
  mesh: LabelMesh;
  atlas: LabelAtlas;
  /** In fade durations: from the last mesh to this one, and from this one to now. */
  fade: [settled: number, running: number];
  /** Draws over the last symbol layer. */
  overlay?: (context: Context, view: View) => void;
}

export async function footprintOverlay(footprints: Footprints): Promise<LabelFrame['overlay']> {
  const { drawFootprints } = await import('./draw-footprints.ts');
  return (context, view) => drawFootprints(context, view, footprints);
}
