import type { ClusterTotals } from '@alpenglow/style';
import { POINT } from '../features/tile-feature.ts';
import { BLOCK_SIZE, BOX, HEADER, SLOT, TYPE, tagsAt, type Block } from './block.ts';
import { NeighbourGrid } from './neighbour-grid.ts';

export interface ClusterOptions {
  /** In pixels. */
  radius: number;
  maxZoom: number;
  minPoints: number;
  totals?: ClusterTotals;
}

/** The points, and after them the clusters, as one tree. A cluster's id is its place here. */
export interface ClusterTree {
  points: number;
  x: Float64Array;
  y: Float64Array;
  count: Uint32Array;
  /** The zooms at which a node shows. */
  minZoom: Uint8Array;
  maxZoom: Uint8Array;
  /** A cluster's first child, or a point's feature. */
  first: Int32Array;
  /** The next child of the same cluster, or -1. */
  sibling: Int32Array;
  /** The clusters' totals as JSON, a block at a time. */
  totals: string[];
}

function leavesOf(blocks: readonly Block[]): ClusterTree {
  const each = (visit: (x: number, y: number, feature: number) => void): void =>
    blocks.forEach(({ shapes }, block) => {
      for (let at = 0; at < shapes.length; at += shapes[at]) {
        if (shapes[at + TYPE] !== POINT) continue;
        const feature = block * BLOCK_SIZE + shapes[at + SLOT];
        const isLone = shapes[at] === HEADER;
        const end = at + (isLone ? BOX + 2 : shapes[at]);
        for (let i = at + (isLone ? BOX : HEADER + 1); i < end; i += 2) {
          visit(shapes[i] - Math.floor(shapes[i]), shapes[i + 1], feature);
        }
      }
    });
  let points = 0;
  each(() => points++);
  const size = 2 * points;
  const tree: ClusterTree = {
    points: 0,
    x: new Float64Array(size),
    y: new Float64Array(size),
    count: new Uint32Array(size).fill(1, 0, points),
    minZoom: new Uint8Array(size),
    maxZoom: new Uint8Array(size).fill(255, 0, points),
    first: new Int32Array(size),
    sibling: new Int32Array(size).fill(-1),
    totals: [],
  };
  each((x, y, feature) => {
    tree.x[tree.points] = x;
    tree.y[tree.points] = y;
    tree.first[tree.points++] = feature;
  });
  return tree;
}

function merge(tree: ClusterTree, id: number, members: Int32Array, zoom: number): void {
  const { x, y, count } = tree;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    count[id] += count[member];
    x[id] += x[member] * count[member];
    y[id] += y[member] * count[member];
    tree.minZoom[member] = zoom + 1;
    if (i > 0) tree.sibling[members[i - 1]] = member;
  }
  x[id] /= count[id];
  y[id] /= count[id];
  tree.maxZoom[id] = zoom;
  tree.first[id] = members[0];
}

function sumUp(tree: ClusterTree, blocks: readonly Block[], totals: ClusterTotals): void {
  const { points, first, sibling } = tree;
  const sums: unknown[][] = [];
  const valuesOf = (node: number): unknown[] => {
    if (node >= points) return sums[node - points];
    return totals.of(tagsAt(blocks, first[node])[0]);
  };
  for (let id = points; tree.count[id] > 0; id++) {
    let sum = valuesOf(first[id]);
    for (let node = sibling[first[id]]; node >= 0; node = sibling[node]) {
      sum = totals.add(sum, valuesOf(node));
    }
    sums.push(sum);
  }
  for (let i = 0; i < sums.length; i += BLOCK_SIZE) {
    tree.totals.push(JSON.stringify(sums.slice(i, i + BLOCK_SIZE)));
  }
}

/**
 * Clusters greedily, from the deepest zoom out: each free node in turn takes those within the
 * radius. That is Supercluster's rule, and gives its clusters; a grid finds neighbours faster than
 * a tree for each zoom does.
 */
export function clusterPoints(blocks: readonly Block[], options: ClusterOptions): ClusterTree {
  const tree = leavesOf(blocks);
  const grid = new NeighbourGrid(tree);
  let nodes = new Int32Array(tree.points).map((_, index) => index);
  let nextId = tree.points;
  for (let zoom = options.maxZoom; zoom >= 0; zoom--) {
    grid.fill(nodes, Math.max(options.radius, 1e-3) / (512 * 2 ** zoom));
    const kept = new Int32Array(nodes.length);
    let length = 0;
    for (let i = 0; i < nodes.length; i++) {
      if (grid.isTaken[nodes[i]]) continue;
      const start = length;
      length = grid.take(nodes[i], kept, start);
      if (length - start === 1) continue;
      let count = 0;
      for (let member = start; member < length; member++) count += tree.count[kept[member]];
      if (count < options.minPoints) continue;
      merge(tree, nextId, kept.subarray(start, length), zoom);
      kept[start] = nextId++;
      length = start + 1;
    }
    nodes = kept.subarray(0, length);
  }
  if (options.totals) sumUp(tree, blocks, options.totals);
  return tree;
}
