import { latAt, lngAt } from '@alpenglow/projection';
import type { Feature, Point } from 'geojson';
import { BLOCK_SIZE, tagsAt, type Block, type Tags } from './block.ts';
import type { ClusterTree } from './cluster-points.ts';

function abbreviated(count: number): string | number {
  if (count < 1000) return count;
  return `${count < 10_000 ? Math.round(count / 100) / 10 : Math.round(count / 1000)}k`;
}

/** Reads a tree of clusters. */
export class Clusters {
  readonly tree: ClusterTree;
  readonly #blocks: readonly Block[];
  readonly #totalNames: string[];
  readonly #totals: unknown[][][] = [];

  constructor(tree: ClusterTree, blocks: readonly Block[], totalNames: string[]) {
    this.tree = tree;
    this.#blocks = blocks;
    this.#totalNames = totalNames;
  }

  tagsOf(node: number): Tags {
    const { points, first, count, totals } = this.tree;
    if (node < points) return tagsAt(this.#blocks, first[node]);
    const block = Math.floor((node - points) / BLOCK_SIZE);
    const sums = (this.#totals[block] ??= JSON.parse(totals[block] ?? '[]'))[
      (node - points) % BLOCK_SIZE
    ];
    const properties = {
      ...Object.fromEntries(this.#totalNames.map((name, index) => [name, sums[index]])),
      cluster: true,
      cluster_id: node,
      point_count: count[node],
      point_count_abbreviated: abbreviated(count[node]),
    };
    return [properties, node];
  }

  /** The first zoom at which a cluster shows as its children. */
  expansionZoom(id: number): number {
    return this.tree.maxZoom[this.#checked(id)] + 1;
  }

  children(id: number): Feature<Point>[] {
    return Array.from(this.#childrenOf(this.#checked(id)), (node) => this.#feature(node));
  }

  leaves(id: number, limit: number, offset: number): Feature<Point>[] {
    const { points, count } = this.tree;
    const found: Feature<Point>[] = [];
    const visit = (node: number): void => {
      if (found.length >= limit) return;
      if (offset >= count[node]) offset -= count[node];
      else if (node < points) found.push(this.#feature(node));
      else for (const child of this.#childrenOf(node)) visit(child);
    };
    visit(this.#checked(id));
    return found;
  }

  *#childrenOf(id: number): Generator<number> {
    for (let node = this.tree.first[id]; node >= 0; node = this.tree.sibling[node]) yield node;
  }

  #checked(id: number): number {
    if (!(this.tree.count[id] > 1)) throw new Error(`There is no cluster ${id}.`);
    return Number(id);
  }

  #feature(node: number): Feature<Point> {
    const [properties, id] = this.tagsOf(node);
    const coordinates = [lngAt(this.tree.x[node]), latAt(this.tree.y[node])];
    return {
      type: 'Feature',
      ...(id !== undefined && { id }),
      properties: { ...properties },
      geometry: { type: 'Point', coordinates },
    };
  }
}
