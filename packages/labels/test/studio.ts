import { View, type Camera, type TileId } from '@alpenglow/projection';
import { RESTING_INPUTS, StyleLayer, type LayerSpecification } from '@alpenglow/style';
import { EXTENT, SourceTile, TileFeature, TileJob } from '@alpenglow/tiles';
import { FLAG, KIND_BITS, Labeller, VERTEX_BYTES } from '../src/index.ts';
import { collectLabels, findHits, lensOptions } from '../src/index.ts';
import type { FadeClock, Glyph, GlyphSupply, Icon, Placement, Surroundings } from '../src/index.ts';

/** The studio's map is this tile, which fills a screen of 512 px at its zoom. */
export const TILE: TileId = { z: 10, x: 512, y: 511 };
export const SIDE = 512;

/** Every glyph is half an em wide, so text of size 16 takes 8 px a character. */
export const glyphOf = (char: string): Glyph => ({
  id: char.codePointAt(0)!,
  width: char.trim() ? 18 : 0,
  height: 24,
  pixelRatio: 1,
  sdf: true,
  left: -3,
  top: 4,
  advance: 12,
});

export const SQUARE: Icon = { id: 1, name: 'square', width: 20, height: 20, pixelRatio: 1 };

export interface Mark {
  /** Pixels of the screen at the tile's zoom: one point, or a line. */
  at: number[];
  [property: string]: unknown;
}

export interface Shot extends Partial<Camera> {
  /** The zoom of the tiles that show. */
  tileZoom?: number;
  curvature?: number;
  clock?: FadeClock;
  around?: Surroundings;
}

export const NO_FADES: FadeClock = { settled: 1, running: 1, fades: false };
export const AT_REST: FadeClock = { settled: 1, running: 1, fades: true };

type LayerParts = Partial<Record<'layout' | 'paint', object>> & { filter?: unknown };

/** Places the labels of some marks, as a map would. */
export class Studio {
  readonly labeller = new Labeller();
  readonly #layers: StyleLayer[];
  readonly #source: SourceTile;
  readonly #keys = new Set<number>();

  constructor(marks: Mark[], ...layers: LayerParts[]) {
    const specs = layers.map(({ layout, ...rest }, i) => ({
      id: `layer ${i}`,
      type: 'symbol',
      source: 'marks',
      'source-layer': 'marks',
      layout: { 'text-field': '{name}', ...layout },
      ...rest,
    })) as LayerSpecification[];
    const features = marks.map(
      ({ at, ...properties }, index) =>
        new TileFeature({ type: at.length > 2 ? 2 : 1, id: index, index, properties }, () => [
          at.map((pixel) => (pixel * EXTENT) / SIDE),
        ]),
    );
    this.#layers = specs.map((spec) => new StyleLayer(spec));
    this.#source = new SourceTile(TILE, () => features, this.#layers);
    this.labeller.change({ style: { layers: specs, state: {} }, images: [SQUARE] });
  }

  place({ tileZoom = TILE.z, curvature = 0, clock = NO_FADES, around = {}, ...camera }: Shot = {}) {
    const half = 180 / 2 ** TILE.z;
    const view = new View(
      { center: [half, half], zoom: TILE.z, bearing: 0, pitch: 0, ...camera },
      { width: SIDE, height: SIDE, curvature },
    );
    const request = {
      view: lensOptions(view, 1),
      layers: new Set(this.#layers.map(({ id }) => id)),
      tiles: new Map([['marks', this.#tilesAt(tileZoom)]]),
      clock,
      crossSourceCollisions: true,
      inputs: RESTING_INPUTS,
    };
    const glyphs = [...this.labeller.survey(request, around).glyphs].flatMap(([font, chars]) =>
      [...chars].map((char): GlyphSupply => [font, char, glyphOf(char)]),
    );
    this.labeller.change({ glyphs });
    this.labeller.survey(request, around);
    return new Result(this.labeller.place(request, around));
  }

  #tilesAt(z: number) {
    const count = 2 ** (z - TILE.z);
    return Array.from({ length: count * count }, (_, i) => {
      const id = { z, x: TILE.x * count + (i % count), y: TILE.y * count + Math.floor(i / count) };
      const key = 1000 * z + i;
      const labels = collectLabels(new TileJob(this.#source, id), this.#layers);
      if (labels && !this.#keys.has(key)) this.labeller.change({ addedTiles: [[key, id, labels]] });
      this.#keys.add(key);
      return labels ? [{ key, id, areas: [id] }] : [];
    }).flat();
  }
}

export class Result {
  readonly placement: Placement;

  constructor(placement: Placement) {
    this.placement = placement;
  }

  /** The indices of the marks that are placed, in rising order. */
  shown(layerId = 'layer 0'): number[] {
    const hits = findHits(this.placement.hits, [
      [-1e4, -1e4],
      [1e4, 1e4],
    ]);
    const own = hits.filter((hit) => hit.layerId === layerId);
    return [...new Set(own.map(({ index }) => index))].sort((a, b) => a - b);
  }

  /** The left, top, right and bottom of each shape of a mark's footprints. */
  boxes(index: number): number[][] {
    const [[, shapes]] = this.placement.hits;
    return Array.from({ length: shapes.length / 9 }, (_, i) => [
      ...shapes.subarray(9 * i, 9 * i + 9),
    ])
      .filter((shape) => shape[5] === index)
      .map((shape) => shape.slice(0, 4).map((edge) => Math.round(edge * 10) / 10));
  }

  /** Each text or icon in the mesh, bottom first. */
  figures() {
    const { vertices, records, origin } = this.placement.mesh;
    const words = new Uint32Array(vertices.buffer);
    const starts = words
      .filter((_, i) => i % (VERTEX_BYTES / 4) === 4)
      .map((word) => word >> KIND_BITS);
    return [...new Set(starts)].map((at) => {
      const [x, y, , , , flags, opacity] = records.subarray(4 * at);
      const pixels = SIDE * 2 ** TILE.z;
      return {
        x: Math.round((x + origin[0]) * pixels - TILE.x * SIDE),
        y: Math.round((y + origin[1]) * pixels - TILE.y * SIDE),
        opacity,
        wasOn: Boolean(flags & FLAG.wasFadingIn),
        isOn: Boolean(flags & FLAG.isFadingIn),
        /** The way that its text reads, east and south. */
        heading: [...records.subarray(4 * at + 12, 4 * at + 14)].map(Math.sign),
      };
    });
  }
}
