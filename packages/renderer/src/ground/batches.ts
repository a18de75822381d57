import type { DrawState } from '@alpenglow/gl';
import type { Scope, StyleLayer } from '@alpenglow/style';
import { asksToBeRaised, hasGradient } from '@alpenglow/tiles';
import type { Context } from '../context.ts';
import type { Frame, FrameLayer, SceneLayer, SourceTiles } from '../frame.ts';
import { contactBatch } from '../layers/extrusion/contact-shadows.ts';
import { emissiveOf } from '../paint/write-row.ts';
import type { GroundCanvas } from './ground-canvas.ts';

export interface GroundJob {
  context: Context;
  frame: Frame;
  canvas: GroundCanvas;
}

/** How a layer that is drawn on its own is then laid over the picture. */
export interface Compositing {
  opacity: number;
  blend: string;
}

/** Neighbouring layers that draw together, once per tile. */
export interface Batch {
  kind:
    | 'background'
    | 'custom'
    | 'raster'
    | 'vector'
    | 'gradient'
    | 'heatmap'
    | 'relief'
    | 'contact';
  layers: SceneLayer[];
  tiles: SourceTiles;
  /** Under a sun, alpha holds this in place of coverage, for the light to be applied later. */
  emissive: number | undefined;
  compositing: Compositing | undefined;
}

const KINDS: Partial<Record<string, Batch['kind']>> = {
  background: 'background',
  raster: 'raster',
  fill: 'vector',
  line: 'vector',
  heatmap: 'heatmap',
  hillshade: 'relief',
  'color-relief': 'relief',
};

export function isDrapedCustom({ custom }: SceneLayer, { terrain }: Frame): boolean {
  return Boolean(terrain && custom?.renderToTerrainTile);
}

export function isRaised({ layer, tiles }: FrameLayer): boolean {
  return layer.style.type === 'line' && (tiles.hasHeights || asksToBeRaised(layer.style));
}

function kindOf(layer: SceneLayer, frame: Frame): Batch['kind'] | undefined {
  if (isDrapedCustom(layer, frame)) return 'custom';
  return hasGradient(layer.style) ? 'gradient' : KINDS[layer.style.type];
}

function compositingOf(style: StyleLayer, scope: Scope): Compositing | undefined {
  const read = <T>(name: string, fallback: T): T =>
    style.stated(name) === undefined ? fallback : style.value<T>(name, scope);
  const opacity = read(`${style.type}-layer-opacity`, 1);
  const blend = read(`${style.type}-layer-blend`, 'normal');
  return opacity < 1 || blend !== 'normal' ? { opacity, blend } : undefined;
}

/** Groups those of `layers` that lie on the ground. */
export function groundBatches(layers: readonly FrameLayer[], frame: Frame): Batch[] {
  const { camera } = frame.view;
  const batches: Batch[] = [];
  for (const { layer, tiles } of layers) {
    const kind = kindOf(layer, frame);
    const contact = contactBatch({ layer, tiles }, frame);
    if (contact) batches.push(contact);
    if (!kind || isRaised({ layer, tiles })) continue;
    const compositing = compositingOf(layer.style, camera);
    if (compositing?.opacity === 0) continue;
    const emissive = frame.environment.sun && emissiveOf(layer, camera.zoom);
    const last = batches.at(-1);
    const joins = kind === 'vector' && last?.kind === kind && last.tiles === tiles;
    const isAlike = last?.emissive === emissive && !last?.compositing && !compositing;
    if (joins && isAlike) last.layers.push(layer);
    else batches.push({ kind, layers: [layer], tiles, emissive, compositing });
  }
  return batches;
}

/** The state in which a batch's premultiplied colour goes over the ground's picture. */
export function stateOf({ emissive }: Batch): DrawState {
  return emissive === undefined
    ? { blend: 'over' }
    : { blend: 'over-constant-alpha', constantAlpha: emissive };
}
