import { wrapTile, type TileId } from '@alpenglow/projection';
import { RESTING_INPUTS, StyleLayer } from '@alpenglow/style';
import type { GlobalState, LayerSpecification, LiveInputs } from '@alpenglow/style';
import type { FeatureState } from '@alpenglow/tiles';
import { AtlasPacker, type AtlasChanges } from './draw/atlas-packer.ts';
import { inDrawingOrder } from './draw/drawing-order.ts';
import type { LabelMesh } from './draw/mesh-format.ts';
import { MeshWriter } from './draw/mesh-writer.ts';
import { hitShapesOf, type HitShapes } from './hits.ts';
import { CollisionGrid } from './place/collision-grid.ts';
import { findSites } from './place/find-sites.ts';
import { Lens, type LensOptions } from './place/lens.ts';
import { placeLayer, type Footprints } from './place/place-layer.ts';
import type { Surroundings } from './place/sight.ts';
import type { Site } from './place/site.ts';
import { Tracks, type FadeClock } from './place/tracks.ts';
import type { Icon } from './sprite.ts';
import { Typesetter, type GlyphSupply, type Wants } from './text/typesetter.ts';
import { habitsOf } from './tile/habits.ts';
import { LabelTile } from './tile/label-tile.ts';

/** A source's feature states, by source layer and id. */
export type SourceStates = ReadonlyMap<string | undefined, ReadonlyMap<string, FeatureState>>;

/** What has changed since the last placement. */
export interface LabelChanges {
  /** All symbol layers, bottom first. */
  style?: { layers: LayerSpecification[]; state: GlobalState };
  /** From `collectLabels`, under keys of the caller's choice. */
  addedTiles?: [key: number, id: TileId, labels: string][];
  removedTiles?: number[];
  /** Whether the glyphs given so far no longer hold. */
  areFontsNew?: boolean;
  glyphs?: GlyphSupply[];
  /** All images. */
  images?: Icon[];
  states?: [source: string, states: SourceStates][];
}

export interface ShownTile {
  key: number;
  id: TileId;
  /** The parts of the map that it stands for: itself, or tiles inside it. */
  areas: TileId[];
}

export interface PlacementRequest {
  view: LensOptions;
  /** The ids of the layers that show. */
  layers: Set<string>;
  tiles: Map<string, ShownTile[]>;
  /** By source, the `tileKey`s of the tiles whose data has changed since the last placement. */
  edited?: Map<string, Set<number>>;
  clock: FadeClock;
  crossSourceCollisions: boolean;
  /** For a feature's own paint. */
  inputs: LiveInputs;
  /** Whether to tell what room each symbol took, or would have taken. */
  wantsFootprints?: boolean;
}

export interface Placement {
  mesh: LabelMesh;
  atlas: AtlasChanges;
  hits: HitShapes;
  footprints: Footprints | undefined;
}

interface LabelLayer {
  layer: StyleLayer;
  json: string;
  tracks: Tracks;
}

const byTile = ({ id: a }: ShownTile, { id: b }: ShownTile): number =>
  b.z - a.z || a.x - b.x || a.y - b.y;

/** Shapes and places the labels of one map, and remembers them from one placement to the next. */
export class Labeller {
  readonly typesetter: Typesetter = new Typesetter();
  readonly #atlas = new AtlasPacker();
  readonly #tiles = new Map<number, LabelTile>();
  readonly #states = new Map<string, SourceStates>();
  #layers = new Map<string, LabelLayer>();
  /** The lowest of each set of twins, which is placed for all. */
  #placed: LabelLayer[] = [];
  #sites = new Map<string, Site[]>();
  readonly #inputs = { ...RESTING_INPUTS };
  #originX = 0;

  change({
    style,
    addedTiles,
    removedTiles,
    areFontsNew,
    glyphs,
    images,
    states,
  }: LabelChanges): void {
    const { typesetter } = this;
    for (const key of removedTiles ?? []) this.#tiles.delete(key);
    for (const [key, id, json] of addedTiles ?? []) {
      this.#tiles.set(key, new LabelTile(wrapTile(id), json));
    }
    for (const [source, values] of states ?? []) this.#states.set(source, values);
    if (areFontsNew) typesetter.forgetGlyphs();
    if (glyphs) typesetter.addGlyphs(glyphs);
    if (images) typesetter.setImages(images);
    if (images || areFontsNew) for (const tile of this.#tiles.values()) tile.forgetLayout();
    if (!style) return;
    const entries = style.layers.map((spec) => {
      const old = this.#layers.get(spec.id);
      const json = JSON.stringify([spec, style.state]);
      const layer =
        old?.json === json ? old.layer : new StyleLayer(spec, style.state, this.#inputs);
      return [spec.id, { layer, json, tracks: old?.tracks ?? new Tracks() }] as const;
    });
    this.#layers = new Map(entries);
    const twins = Map.groupBy(this.#layers.values(), ({ layer }) => habitsOf(layer).twinKey);
    const taken = new Set<Tracks>();
    this.#placed = [...twins.values()].map(([first, ...others]) => {
      // A layer that has left its twins starts afresh.
      if (taken.has(first.tracks)) first.tracks = new Tracks();
      taken.add(first.tracks);
      for (const other of others) other.tracks = first.tracks;
      return first;
    });
  }

  /** Shapes what is in view without placing it, and tells what is missing. */
  survey(request: PlacementRequest, around: Surroundings): Wants {
    const lens = new Lens(request.view);
    this.#sites = new Map();
    for (const { layer } of this.#placed) {
      const tiles = request.layers.has(layer.id)
        ? (request.tiles.get(layer.spec.source!) ?? [])
        : [];
      const shown = tiles.sort(byTile).flatMap((tile) => {
        const own = this.#tiles.get(tile.key)!.layer(layer, this.typesetter);
        return own ? { ...tile, anchors: own.anchors } : [];
      });
      this.#sites.set(layer.id, findSites(lens, around, layer, shown));
    }
    return this.typesetter.takeWants();
  }

  /** Places what the last `survey` found ready. Upper layers choose first. */
  place(request: PlacementRequest, around: Surroundings): Placement {
    const { view, clock, crossSourceCollisions } = request;
    const lens = new Lens(view);
    const { x: originX, curvature } = lens.surface;
    // The camera comes back by a whole world when it crosses the antimeridian.
    const worlds = Math.round(originX - this.#originX);
    const wrap = (x: number): number => x + (curvature ? Math.round(originX - x) : worlds);
    this.#originX = originX;

    const grids = new Map<string | undefined, CollisionGrid>();
    const footprints = request.wantsFootprints ? { taken: [], refused: [] } : undefined;
    let isFading = false;
    for (const { layer, tracks } of this.#placed.toReversed()) {
      const group = crossSourceCollisions ? undefined : layer.spec.source;
      if (!grids.has(group)) grids.set(group, new CollisionGrid(view.width, view.height));
      tracks.begin(clock, lens.pixel, wrap);
      const job = {
        layer,
        lens,
        around,
        grid: grids.get(group)!,
        tracks,
        isSteady: clock.fades,
        edited: request.edited?.get(layer.spec.source!),
        footprints,
      };
      placeLayer(job, this.#sites.get(layer.id)!);
      if (tracks.end(clock)) isFading = true;
    }

    Object.assign(this.#inputs, request.inputs);
    const writer = new MeshWriter(lens, around, this.#atlas);
    const hits: HitShapes = [];
    for (const [id, { layer, tracks }] of this.#layers) {
      if (tracks.all.length === 0) continue;
      const showings = inDrawingOrder(tracks.all, lens);
      const states = this.#states.get(layer.spec.source!)?.get(layer.spec['source-layer']);
      writer.addLayer(layer, showings, ({ feature }) => states?.get(String(feature!.id)));
      hits.push([id, hitShapesOf(showings)]);
    }
    return {
      mesh: { ...writer.finish(), isFading },
      atlas: this.#atlas.takeChanges(),
      hits,
      footprints,
    };
  }
}
