import type { TileId } from '@alpenglow/projection';
import type { GeoJSONSourceSpecification } from '@alpenglow/style';
import { EXTENT, LINE, POINT, TileFeature, byLayer } from '../features/tile-feature.ts';
import type { FeatureLayers, FeatureList } from '../features/tile-feature.ts';
import {
  BOX,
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
import { TileCutter, type Piece, type Shape } from './tile-cutter.ts';

export type GeoJsonOptions = Omit<GeoJSONSourceSpecification, 'type' | 'data'> & {
  maxzoom: number;
};

const UNITS_PER_PIXEL = EXTENT / 512;

function featureOf(
  type: number,
  [properties, id]: Tags,
  { rings, lineSpan }: Piece,
  index: number,
): TileFeature | undefined {
  if (rings.length === 0) return undefined;
  return new TileFeature({ type: type as 1, id, properties, index, lineSpan }, () => rings);
}

/**
 * Cuts packed GeoJSON into tiles as they are asked for. It builds nothing beforehand: a scan of the
 * boxes costs less than drawing what it finds. The page and a worker get the same features.
 */
export class GeoJsonIndex {
  readonly blocks: readonly Block[];
  readonly clusters: Clusters | undefined;
  /** Around all the data, in Mercator. */
  readonly box: Box = emptyBox();
  readonly #options: GeoJsonOptions;

  constructor(blocks: readonly Block[], options: GeoJsonOptions, tree?: ClusterTree) {
    this.blocks = blocks;
    this.clusters =
      tree && new Clusters(tree, blocks, Object.keys(options.clusterProperties ?? {}));
    this.#options = options;
    for (const { box, shapes } of blocks) {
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

  tile(id: TileId): FeatureLayers {
    const layers = byLayer(() => this.#features(id));
    return () => layers('');
  }

  #cutter(tile: TileId): TileCutter {
    const { maxzoom, buffer = 128, tolerance = 0.375 } = this.#options;
    const units = tile.z < maxzoom ? tolerance * UNITS_PER_PIXEL : 0;
    return new TileCutter(tile, buffer * UNITS_PER_PIXEL, units);
  }

  #features(tile: TileId): FeatureList {
    const cutter = this.#cutter(tile);
    const shapes = this.#shapesIn(cutter);
    const nodes = this.#nodesIn(cutter, tile.z);
    const at = (index: number): TileFeature | undefined => {
      if (index < shapes.length) {
        const shape = shapes[index];
        const values = shape.block.shapes;
        const tags = tagsOf(shape.block)[values[shape.at + SLOT]];
        return featureOf(
          values[shape.at + TYPE],
          tags,
          shape.piece ?? { rings: cutter.rings(shape) },
          index,
        );
      }
      const [node, shift] = nodes[index - shapes.length];
      const { x, y } = this.clusters!.tree;
      const rings = [cutter.point(x[node] + shift, y[node])];
      return featureOf(POINT, this.clusters!.tagsOf(node), { rings }, index);
    };
    return { length: shapes.length + nodes.length, at };
  }

  #shapesIn(cutter: TileCutter): (Shape & { piece?: Piece })[] {
    const found: (Shape & { piece?: Piece })[] = [];
    for (const block of this.blocks) {
      if (!cutter.meets(block.box, 0)) continue;
      const { shapes } = block;
      for (let at = 0; at < shapes.length; at += shapes[at]) {
        const type = shapes[at + TYPE];
        if ((type === POINT && this.clusters) || !cutter.meets(shapes, at + BOX)) continue;
        const last = cutter.lastShift(shapes[at + BOX]);
        for (let shift = cutter.firstShift(shapes[at + BOX + 2]); shift <= last; shift++) {
          const shape = { block, at, shift };
          if (type !== LINE || !this.#options.lineMetrics) found.push(shape);
          else for (const piece of cutter.measuredPieces(shape)) found.push({ ...shape, piece });
        }
      }
    }
    return found;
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
