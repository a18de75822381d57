import { RADIANS_PER_DEGREE, WORLD_PIXELS } from '@alpenglow/projection';
import type { SceneLayer } from '@alpenglow/renderer';
import type { Scope } from '@alpenglow/style';
import { EXTENT, boxAt, entriesIn } from '@alpenglow/tiles';
import type { Box, Part, Placement, TileFeature } from '@alpenglow/tiles';
import type { FeatureTile } from '../sources/feature-source.ts';
import { EXTRUSION_HITS } from './extrusion-hits.ts';
import { CIRCLE_HITS, FILL_HITS, HEATMAP_HITS, LINE_HITS } from './flat-hits.ts';
import { CUT_BUFFER } from './found-feature.ts';
import { largestIn, type HitTest, type Trial } from './hit-test.ts';
import { enclosesBox } from './plane.ts';
import type { Probe } from './probe.ts';

const TESTS: Partial<Record<string, HitTest>> = {
  fill: FILL_HITS,
  line: LINE_HITS,
  circle: CIRCLE_HITS,
  heatmap: HEATMAP_HITS,
  'fill-extrusion': EXTRUSION_HITS,
};

type Tile = Placement<FeatureTile>;

export interface Collector {
  /** The scope in which to evaluate a feature's paint, or nothing to pass the feature over. */
  admit(tile: Tile, feature: TileFeature): Scope | undefined;
  add(tile: Tile, feature: TileFeature, scope: Scope, depth: number): void;
}

/** How far a layer is drawn from its features, in Mercator. */
function translationOf({ style }: SceneLayer, { view }: Probe): number[] {
  if (!style.stated(`${style.type}-translate`)) return [0, 0];
  const { zoom, bearing } = view.camera;
  const [x, y] = style.value<number[]>(`${style.type}-translate`, { zoom });
  const turns = style.value<string>(`${style.type}-translate-anchor`, { zoom }) === 'viewport';
  const angle = turns ? bearing * RADIANS_PER_DEGREE : 0;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return [x * cos - y * sin, x * sin + y * cos].map(
    (pixels) => pixels / (WORLD_PIXELS * 2 ** zoom),
  );
}

/** Finds the features of one layer that are under a probe. */
export class LayerSearch {
  readonly #probe: Probe;
  readonly #layer: SceneLayer;
  readonly #collector: Collector;
  readonly #test: HitTest;
  readonly #move: number[];
  /** Where to look, if that is the same in all tiles. */
  #sought: Box | undefined;

  constructor(probe: Probe, layer: SceneLayer, collector: Collector) {
    this.#probe = probe;
    this.#layer = layer;
    this.#collector = collector;
    this.#test = TESTS[layer.style.type]!;
    this.#move = translationOf(layer, probe);
  }

  /** Topmost first. */
  search(tile: Tile): void {
    const { area, data } = tile;
    const { id } = this.#layer.style;
    const range = data.drawn?.layers.get(id);
    if (!range || data.layers!.get(id) !== this.#layer) return;
    const sought = this.#sought ?? this.#soughtIn(data);
    if (!this.#reaches(sought, 1, area.y, area.z, 0)) return;
    // The sphere has one copy of each tile, which stands for them all.
    for (const world of this.#probe.view.curvature ? [0, -1, 1] : [0]) {
      if (this.#reaches(sought, 0, area.x, area.z, world)) this.#scan(tile, range, sought, world);
    }
  }

  #soughtIn(data: FeatureTile): Box {
    const { style } = this.#layer;
    let varies = false;
    const sought = this.#test.search(this.#probe, (property) => {
      const largest = largestIn(data, this.#layer, property);
      varies ||= largest !== undefined;
      return largest ?? Math.abs(style.value(property, this.#probe.view.camera));
    });
    if (!varies) this.#sought = sought;
    return sought;
  }

  /** A translated layer is found in a neighbour's buffer too, as in MapLibre. */
  #reaches(sought: Box, axis: number, at: number, z: number, world: number): boolean {
    const size = 1 / (1 << z);
    const move = this.#move[axis];
    const reach = this.#move[0] || this.#move[1] ? Math.hypot(...this.#move) : 0;
    const buffer = reach && (size * CUT_BUFFER) / EXTENT;
    const start = at * size + world;
    return (
      sought[axis] < start + size + Math.min(reach, move + buffer) &&
      sought[axis + 2] >= start + Math.max(-reach, move - buffer)
    );
  }

  #scan(tile: Tile, [start, end]: [number, number], sought: Box, world: number): void {
    const { id, data } = tile;
    const probe = this.#probe;
    const layer = this.#layer;
    const moved = [this.#move[0] + world, this.#move[1]];
    const inTile = (values: number[], z: number): number[] => {
      const corner = [id.x >> (id.z - z), id.y >> (id.z - z)];
      return values.map((value, i) => ((value - moved[i & 1]) * (1 << z) - corner[i & 1]) * EXTENT);
    };
    const places = entriesIn(data.drawn!, start, end, inTile(sought, id.z) as Box);
    if (places.length === 0) return;

    const { z } = data.origin!.id;
    const [originX, originY] = inTile([0, 0], z);
    const [minX, minY, maxX, maxY] = inTile(sought, z);
    const isSought = (part: Part): boolean =>
      part.minX <= maxX && part.maxX >= minX && part.minY <= maxY && part.maxY >= minY;
    const unitsPerWorld = EXTENT * 2 ** z;
    const trial: Trial = {
      probe,
      layer,
      shape: inTile(probe.ground, z),
      unitsPerPixel: unitsPerWorld / (WORLD_PIXELS * 2 ** probe.view.camera.zoom),
      toWorld: (x, y) => [(x - originX) / unitsPerWorld, (y - originY) / unitsPerWorld],
    };
    // Over the whole screen, most features need no geometry at all.
    const canEnclose = probe.isOnGround && probe.ground.length > 2 && this.#test.isFlat(layer);
    const ground = canEnclose && inTile(probe.ground, id.z);
    const isAllEnclosed = ground && enclosesBox(ground, [0, 0, EXTENT, EXTENT]);
    const features = data.origin!.features(layer.style.spec['source-layer']);
    for (const at of places) {
      const feature = features.at(data.drawn!.entries[at]);
      if (!feature) continue;
      const isEnclosed = isAllEnclosed || (ground && enclosesBox(ground, boxAt(data.drawn!, at)));
      const parts = isEnclosed ? undefined : feature.parts.filter(isSought);
      const scope = parts?.length !== 0 && this.#collector.admit(tile, feature);
      if (!scope) continue;
      const depth = parts ? this.#test.depthOf({ type: feature.type, parts }, scope, trial) : 0;
      if (depth !== undefined) this.#collector.add(tile, feature, scope, depth);
    }
  }
}
