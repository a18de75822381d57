import type { TileId } from '@alpenglow/projection';
import type { GeoJSONSourceSpecification } from '@alpenglow/style';
import { EXTENT, LINE, POINT, POLYGON, TileFeature, byLayer } from '../features/tile-feature.ts';
import type { FeatureLayers, FeatureList } from '../features/tile-feature.ts';
import {
  BOX,
  HEADER,
  SLOT,
  TYPE,
  emptyBox,
  extendBox,
  tagsOf,
  type Block,
  type Box,
  type Tags,
} from './block.ts';
import type { ClusterTree } from './cluster-points.ts';
import { Clusters } from './clusters.ts';
import { PointFeature } from './point-feature.ts';
import { TileCutter, type Piece, type Shape } from './tile-cutter.ts';

export type GeoJsonOptions = Omit<GeoJSONSourceSpecification, 'type' | 'data'> & {
  maxzoom: number;
};

const UNITS_PER_PIXEL = EXTENT / 512;

/** In Mercator: 1.2 km at the equator. */
const LARGEST_BUILDING = 2 ** -15;

/** A shape is listed as its block, its place in that, and its shift. */
const LISTED = 3;

/**
 * Cuts packed GeoJSON into tiles as they are asked for. It builds nothing beforehand: a scan of the
 * boxes costs less than drawing what it finds. The page and a worker get the same features.
 */
export class GeoJsonIndex {
  readonly blocks: readonly Block[];
  readonly clusters: Clusters | undefined;
  /** Around all the data, in Mercator. */
  readonly box: Box = emptyBox();
  /** The highest Z coordinate, where they are read. */
  readonly top: number = 0;
  readonly #options: GeoJsonOptions;

  constructor(blocks: readonly Block[], options: GeoJsonOptions, tree?: ClusterTree) {
    this.blocks = blocks;
    this.clusters =
      tree && new Clusters(tree, blocks, Object.keys(options.clusterProperties ?? {}));
    this.#options = options;
    for (const { box, shapes, heights = [] } of blocks) {
      for (const z of heights) if (z > this.top) this.top = z;
      if (shapes.length === 0) continue;
      extendBox(this.box, box[0], box[1]);
      extendBox(this.box, box[2], box[3]);
    }
  }

  /** Whether anything in these Mercator boxes would be in a tile. */
  reaches(boxes: readonly Box[], tile: TileId): boolean {
    const cutter = this.#cutter(tile);
    return boxes.some((box) => cutter.meets(box, 0));
  }

  /** With `keepsBuildings`, a polygon as small as a building is not cut, so that it can be roofed. */
  tile(id: TileId, keepsBuildings = false): FeatureLayers {
    const layers = byLayer(() => this.#features(id, keepsBuildings));
    return () => layers('');
  }

  /** `margin` widens the buffer, in Mercator. */
  #cutter(tile: TileId, margin = 0): TileCutter {
    const { maxzoom, buffer = 128, tolerance = 0.375 } = this.#options;
    const units = tile.z < maxzoom ? tolerance * UNITS_PER_PIXEL : 0;
    return new TileCutter(
      tile,
      buffer * UNITS_PER_PIXEL + Math.ceil(margin * EXTENT * 2 ** tile.z),
      units,
    );
  }

  #features(tile: TileId, keepsBuildings: boolean): FeatureList {
    const cutter = this.#cutter(tile);
    // A lone point is drawn whole by the tile that it lies in, so it needs no buffer.
    const square = new TileCutter(tile, 1, 0);
    const pieces = new Map<number, Piece>();
    const listed = this.#shapesIn(cutter, square, pieces);
    const nodes = this.#nodesIn(square, tile.z);
    const count = listed.length / LISTED;

    const shapeAt = (index: number): TileFeature | undefined => {
      const block = this.blocks[listed[index * LISTED]];
      const at = listed[index * LISTED + 1];
      const shift = listed[index * LISTED + 2];
      const { shapes } = block;
      const tags = tagsOf(block)[shapes[at + SLOT]];
      if (block.heights) return this.#elevatedFeature(cutter, { block, at, shift }, tags, index);
      if (shapes[at] === HEADER) {
        return new PointFeature(
          tags,
          index,
          cutter.point(shapes[at + BOX] + shift, shapes[at + BOX + 1]),
        );
      }
      const size = Math.max(
        shapes[at + BOX + 2] - shapes[at + BOX],
        shapes[at + BOX + 3] - shapes[at + BOX + 1],
      );
      const isWhole = keepsBuildings && shapes[at + TYPE] === POLYGON && size < LARGEST_BUILDING;
      const { rings, lineSpan } = pieces.get(index) ?? {
        rings: (isWhole ? this.#cutter(tile, LARGEST_BUILDING) : cutter).rings({
          block,
          at,
          shift,
        }),
      };
      const fields = {
        type: shapes[at + TYPE] as 1,
        properties: tags[0],
        id: tags[1],
        index,
        lineSpan,
      };
      return rings.length > 0 ? new TileFeature(fields, () => rings) : undefined;
    };
    const nodeAt = (index: number): TileFeature | undefined => {
      if (!nodes[index - count]) return undefined;
      const [node, shift] = nodes[index - count];
      const { x, y } = this.clusters!.tree;
      return new PointFeature(
        this.clusters!.tagsOf(node),
        index,
        cutter.point(x[node] + shift, y[node]),
      );
    };
    return {
      length: count + nodes.length,
      at: (index) => (index < count ? shapeAt(index) : nodeAt(index)),
    };
  }

  #elevatedFeature(cutter: TileCutter, shape: Shape, [properties, id]: Tags, index: number) {
    const paths = cutter.elevatedPaths(shape);
    if (paths.length === 0) return undefined;
    const { block, at } = shape;
    const type = block.shapes[at + TYPE] as 1;
    const cut = block.shapes[at] === HEADER ? [] : cutter.rings(shape);
    // A plumb line has no footprint.
    const rings = cut.length > 0 ? cut : [paths[0].slice(0, 2)];
    const elevated = { paths, isFromSea: this.#options.heightMode === 'absolute' };
    return Object.assign(new TileFeature({ type, properties, id, index }, () => rings), {
      elevated,
    });
  }

  /** With line metrics, each piece of a line is listed, and put in `pieces`. */
  #shapesIn(buffered: TileCutter, square: TileCutter, pieces: Map<number, Piece>): number[] {
    const listed: number[] = [];
    this.blocks.forEach((block, index) => {
      if (!buffered.meets(block.box, 0)) return;
      const { shapes } = block;
      for (let at = 0; at < shapes.length; at += shapes[at]) {
        const type = shapes[at + TYPE];
        const cutter = shapes[at] === HEADER ? square : buffered;
        if ((type === POINT && this.clusters) || !cutter.meets(shapes, at + BOX)) continue;
        const last = cutter.lastShift(shapes[at + BOX]);
        for (let shift = cutter.firstShift(shapes[at + BOX + 2]); shift <= last; shift++) {
          if (type !== LINE || !this.#options.lineMetrics || block.heights) {
            listed.push(index, at | 0, shift | 0);
            continue;
          }
          for (const piece of cutter.measuredPieces({ block, at, shift })) {
            pieces.set(listed.length / LISTED, piece);
            listed.push(index, at, shift);
          }
        }
      }
    });
    return listed;
  }

  #nodesIn(cutter: TileCutter, zoom: number): [node: number, shift: number][] {
    if (!this.clusters) return [];
    const { x, y, count, minZoom, maxZoom } = this.clusters.tree;
    const found: [number, number][] = [];
    for (let node = 0; node < count.length && count[node] > 0; node++) {
      if (zoom < minZoom[node] || zoom > maxZoom[node]) continue;
      if (y[node] < cutter.box[1] || y[node] > cutter.box[3]) continue;
      const last = cutter.lastShift(x[node]);
      for (let shift = cutter.firstShift(x[node]); shift <= last; shift++)
        found.push([node, shift]);
    }
    return found;
  }
}
