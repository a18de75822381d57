import type { Area, Range } from './member.ts';
import { descend, isInside, tileArea, type Region } from './region.ts';
import { tileKey, wrapTile, type TileId } from './tile-id.ts';

/** Ranges are kept for tiles down to this many across a region. Their edges take long to read. */
const REMEMBERED_SHARE = 8;

/** The lowest and highest ground of tiles, in one field. */
export class HeightRanges {
  readonly #known = new Map<number, { id: TileId; range: Readonly<Range> }>();

  of(id: TileId, root: Region): Readonly<Range> {
    const area = tileArea(id);
    const own = descend(root, id.z, id.x, id.y);
    if (own.x1 - own.x0 > REMEMBERED_SHARE * (area.x1 - area.x0) || !(own.member ?? own.children)) {
      return readRange(area, own, root);
    }
    const key = tileKey(wrapTile(id));
    if (!this.#known.has(key)) {
      const range = own.children ? this.#ofChildren(id, root) : readRange(area, own, root);
      this.#known.set(key, { id, range });
    }
    return this.#known.get(key)!.range;
  }

  forget(isStale: (id: TileId) => boolean): void {
    for (const [key, { id }] of this.#known) if (isStale(id)) this.#known.delete(key);
  }

  #ofChildren({ z, x, y }: TileId, root: Region): Range {
    const parts = [0, 1, 2, 3].flatMap((i) =>
      this.of({ z: z + 1, x: 2 * x + (i & 1), y: 2 * y + (i >> 1) }, root),
    );
    return [Math.min(...parts), Math.max(...parts)];
  }
}

function readRange(area: Area, own: Region, root: Region): Range {
  const range: Range = [Infinity, -Infinity];
  const inside = isInside(own, area.x0, area.y0) && isInside(own, area.x1, area.y1);
  const query = { area, range, zoom: own.member?.id.z ?? -1 };
  widen(inside ? own : root, query);
  // The antimeridian is an edge of the tiles on its other side too.
  if (area.x0 === 0) widen(root, { ...query, area: { ...area, x0: 1, x1: 1 } });
  if (area.x1 === 1) widen(root, { ...query, area: { ...area, x0: 0, x1: 0 } });
  return range[0] > range[1] ? [0, 0] : range;
}

interface RangeQuery {
  area: Area;
  range: Range;
  /** Of the member under the whole area. Only finer ones take over its edges. */
  zoom: number;
}

function widen(region: Region, query: RangeQuery): void {
  const { area, range, zoom } = query;
  if (area.x0 > region.x1 || area.x1 < region.x0) return;
  if (area.y0 > region.y1 || area.y1 < region.y0) return;
  const { member, children } = region;
  if (children) {
    for (const child of children) widen(child, query);
    return;
  }
  const shared = {
    x0: Math.max(area.x0, region.x0),
    y0: Math.max(area.y0, region.y0),
    x1: Math.min(area.x1, region.x1),
    y1: Math.min(area.y1, region.y1),
  };
  const overlaps = shared.x0 < shared.x1 && shared.y0 < shared.y1;
  if (member && (overlaps || member.id.z > zoom)) {
    member.widen(range, shared);
  } else if (overlaps) {
    range[0] = Math.min(range[0], 0);
    range[1] = Math.max(range[1], 0);
  }
}
