import type { Context } from '../context.ts';
import type { Frame, FrameLayer, SceneLayer, SourceTiles } from '../frame.ts';
import { emissiveOf } from '../paint/write-row.ts';
import type { GroundCanvas } from './ground-canvas.ts';

export interface GroundJob {
  context: Context;
  frame: Frame;
  canvas: GroundCanvas;
}

/** Neighbouring layers that draw together, once per tile. */
export interface Batch {
  kind: 'background' | 'raster' | 'vector';
  layers: SceneLayer[];
  tiles: SourceTiles;
  /** Under a sun, alpha holds this in place of coverage, for the light to be applied later. */
  emissive: number | undefined;
}

const KINDS: Partial<Record<string, Batch['kind']>> = {
  background: 'background',
  raster: 'raster',
  fill: 'vector',
  line: 'vector',
};

/** Groups those of `layers` that lie on the ground. */
export function groundBatches(layers: readonly FrameLayer[], frame: Frame): Batch[] {
  const batches: Batch[] = [];
  for (const { layer, tiles } of layers) {
    const kind = KINDS[layer.style.type];
    if (!kind) continue;
    const emissive = frame.environment.sun && emissiveOf(layer, frame.view.camera.zoom);
    const last = batches.at(-1);
    const joins = kind === 'vector' && last?.kind === kind && last.tiles === tiles;
    if (joins && last.emissive === emissive) last.layers.push(layer);
    else batches.push({ kind, layers: [layer], tiles, emissive });
  }
  return batches;
}
