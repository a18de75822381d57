import { StyleLayer, type Feature, type Scope } from '@alpenglow/style';
import { EXTENT, LINE, POINT, type Part, type TileFeature, type TileJob } from '@alpenglow/tiles';
import { inmostPoint } from '../geometry/inmost-point.ts';

/** A feature's index, its place in `traits`, and its anchors or lines in tile units. */
export type PackedFeature = [index: number, traits: number, paths: number[][]];

export interface PackedLayer {
  /** What expressions can read of features, once for all those that they cannot tell apart. */
  traits: Feature[];
  features: PackedFeature[];
}

export interface PackedTile {
  /** The tile whose units `Feature.geometry` is in. */
  origin: Scope['tile'];
  layers: [id: string, layer: PackedLayer][];
}

const READS_CAMERA = /\["(pitch|bearing|distance-from-camera)"]/;
const READS_ALL = /\["properties"]|\["(get|has)",\[/;
const READS_ID = /\["(id|feature-state)"[\],]/;
const READS_GEOMETRY = /\["(within|distance)",/;

/** Tile units. A polygon's label is within a pixel of its inmost point. */
const PRECISION = 16;

/** Whether a layer's filter can be run only when its labels are placed. */
export function filtersByCamera({ spec }: StyleLayer): boolean {
  return READS_CAMERA.test(JSON.stringify(spec.filter ?? null));
}

function pathsOf(feature: TileFeature, { window }: TileJob, isOnLines: boolean): number[][] {
  const parts = feature.parts.filter((part) => window.meets(part, 0));
  const ringsOf = ({ rings }: Part): number[][] => rings.map((ring) => window.convert(ring));
  if (isOnLines) return feature.type === POINT ? [] : parts.flatMap(ringsOf);
  return parts
    .map((part) => {
      if (feature.type === POINT) return window.convert(part.rings[0]);
      if (feature.type === LINE) return window.convert(part.rings[0]).slice(0, 2);
      return window.convert(inmostPoint(part, PRECISION));
    })
    .flatMap((points) => points.flatMap((x, i) => (i % 2 ? [] : [[x, points[i + 1]]])))
    .filter((point) => point.every((value) => value >= 0 && value < EXTENT));
}

function packLayer(job: TileJob, layer: StyleLayer): PackedLayer {
  const packed: PackedLayer = { traits: [], features: [] };
  const { filter, ...unfiltered } = layer.spec;
  const isLate = filtersByCamera(layer);
  const features = job.featuresOf(isLate ? new StyleLayer(unfiltered, layer.state) : layer);
  if (features.length === 0) return packed;

  const json = JSON.stringify([unfiltered.layout, unfiltered.paint, isLate && filter]);
  const [readsAll, readsId, readsGeometry] = [READS_ALL, READS_ID, READS_GEOMETRY].map((pattern) =>
    pattern.test(json),
  );
  const isOnLines = layer.value<string>('symbol-placement', job.scopeOf()) !== 'point';
  const isRead = new Map<string, boolean>();
  const known = new Map<string, number>();
  for (const feature of features) {
    const paths = pathsOf(feature, job, isOnLines);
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
    .map((layer): PackedTile['layers'][0] => [layer.id, packLayer(job, layer)])
    .filter(([, { features }]) => features.length > 0);
  if (layers.length === 0) return undefined;
  return JSON.stringify({ origin: job.scopeOf().tile, layers } satisfies PackedTile);
}
