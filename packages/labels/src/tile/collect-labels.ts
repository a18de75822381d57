import type { Feature, Scope, StyleLayer } from '@alpenglow/style';
import { EXTENT, LINE, POINT, type TileFeature, type TileJob } from '@alpenglow/tiles';
import { boxesMeet, padBox, type Box } from '../geometry/box.ts';
import { inmostPoint } from '../geometry/inmost-point.ts';
import { habitsOf } from './habits.ts';

/** A feature's index, its place in `traits`, and its anchors or lines in tile units. */
export type PackedFeature = [index: number, traits: number, paths: number[][]];

export interface PackedLayer {
  /** What expressions can read of features, once for all those that they cannot tell apart. */
  traits: Feature[];
  features: PackedFeature[];
  /** The square along whose lines labels are spaced: the tile, or an ancestor. In tile units. */
  frame: Box;
}

export interface PackedTile {
  /** The tile whose units `Feature.geometry` is in. */
  origin: Scope['tile'];
  layers: [id: string, layer: PackedLayer][];
}

const READS_ALL = /\["properties"]|\["(get|has)",\[/;
const READS_ID = /\["(id|feature-state)"[\],]/;
const READS_GEOMETRY = /\["(within|distance)",/;

/** Tile units. A polygon's label is within a pixel of its inmost point. */
const PRECISION = 16;
/** As in MapLibre, a vector tile is its own frame down to this zoom. GeoJSON's is its source tile. */
const LAST_FRAME_ZOOM = 18;
const MAX_FRAME_LEVELS = 6;
/** Tile units around a frame in which lines still join. */
const BUFFER = 256;

/** Tiles that are cut from one frame space their labels together, so that these cross their edges. */
function frameOf({ window, zoom }: TileJob, layer: StyleLayer): Box {
  const levels = Math.log2(window.scale);
  const isVector = layer.spec['source-layer'] !== undefined;
  const up = Math.min(levels, isVector ? Math.max(zoom - LAST_FRAME_ZOOM, 0) : MAX_FRAME_LEVELS);
  const side = EXTENT * 2 ** up;
  const [left, top] = window.sourceSquare.map((edge) => edge % side);
  return [left, top, left + side, top + side];
}

function linesOf(feature: TileFeature, { window }: TileJob, frame: Box): number[][] {
  if (feature.type === POINT) return [];
  const reach = padBox(frame, [BUFFER, BUFFER, BUFFER, BUFFER]);
  return feature.parts.flatMap(({ rings, minX, minY, maxX, maxY }) => {
    const isNear = boxesMeet(window.convert([minX, minY, maxX, maxY]) as Box, reach);
    return isNear ? rings.map((ring) => window.convert(ring)) : [];
  });
}

function pointsOf(feature: TileFeature, { window }: TileJob): number[][] {
  const parts = feature.parts.filter((part) => window.meets(part, 0));
  return parts
    .map((part) => {
      if (feature.type === POINT) return window.convert(part.rings[0]);
      if (feature.type === LINE) return window.convert(part.rings[0]).slice(0, 2);
      return window.convert(inmostPoint(part, PRECISION));
    })
    .flatMap((points) => points.flatMap((x, i) => (i % 2 ? [] : [[x, points[i + 1]]])))
    .filter((point) => point.every((value) => value >= 0 && value < EXTENT));
}

function packLayer(job: TileJob, layer: StyleLayer, all: readonly StyleLayer[]): PackedLayer {
  const packed: PackedLayer = { traits: [], features: [], frame: frameOf(job, layer) };
  const { filter, layout } = layer.spec;
  const features = job.featuresOf(layer);
  if (features.length === 0) return packed;

  const twins = all.filter((other) => habitsOf(other).twinKey === habitsOf(layer).twinKey);
  const paints = twins.map(({ spec }) => spec.paint);
  const json = JSON.stringify([layout, paints, layer.filtersByCamera && filter]);
  const [readsAll, readsId, readsGeometry] = [READS_ALL, READS_ID, READS_GEOMETRY].map((pattern) =>
    pattern.test(json),
  );
  const isOnLines = layer.value<string>('symbol-placement', job.scopeOf()) !== 'point';
  const isRead = new Map<string, boolean>();
  const known = new Map<string, number>();
  for (const feature of features) {
    const paths = isOnLines ? linesOf(feature, job, packed.frame) : pointsOf(feature, job);
    if (paths.length === 0) continue;
    const { type, id, index } = feature;
    const properties = Object.create(null);
    for (const key in feature.properties) {
      if (!isRead.has(key)) {
        const quoted = JSON.stringify(key);
        isRead.set(key, readsAll || json.includes(quoted) || json.includes(`{${key}}`));
      }
      if (isRead.get(key)) properties[key] = feature.properties[key];
    }
    const traits = {
      type,
      properties,
      id: readsId ? id : undefined,
      geometry: readsGeometry ? feature.geometry : undefined,
    };
    const signature = JSON.stringify(traits);
    if (!known.has(signature)) known.set(signature, packed.traits.push(traits) - 1);
    packed.features.push([index, known.get(signature)!, paths]);
  }
  return packed;
}

/**
 * What a tile's symbol layers need of its features. It is text because it only passes through the
 * page, on its way to the worker that places labels, and text is the cheapest thing to copy.
 */
export function collectLabels(job: TileJob, symbols: readonly StyleLayer[]): string | undefined {
  const layers = symbols
    .map((layer): PackedTile['layers'][0] => [layer.id, packLayer(job, layer, symbols)])
    .filter(([, { features }]) => features.length > 0);
  if (layers.length === 0) return undefined;
  return JSON.stringify({ origin: job.scopeOf().tile, layers } satisfies PackedTile);
}
