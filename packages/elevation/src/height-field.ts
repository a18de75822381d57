import { Member, type Area, type DemTile, type Range } from './member.ts';
import { clamp } from './raster.ts';
import { raycast, type RayPoint } from './raycast.ts';
import { tileAffects, tileKey, wrapTile, type TileId } from './tile-id.ts';

/** A square of the field's quadtree. One with no children has one source all over. */
export interface Region extends Area {
  /** The finest member that contains it. */
  member: Member | undefined;
  /** North-west, north-east, south-west, south-east. */
  children: Region[] | undefined;
}

/** Positions are looked up as tiles of this zoom, the deepest that bit operations allow. */
const POINT_ZOOM = 30;
const POINT_COUNT = 1 << POINT_ZOOM;
/** Ranges are kept for tiles down to this many across a region. */
const REMEMBERED_SHARE = 8;

/**
 * The one height function, over DEM tiles of mixed zooms. The finest tile wins, on its edges too,
 * and the height is 0 where there is none. Heights are not exaggerated.
 */
export class HeightField {
  #members = new Map<number, Member>();
  #root = squareRegion(0, 0, 1, undefined);
  /** A region with no children. */
  #recent = this.#root;
  /** Answers of `range` for tiles as large as a member, whose edges take long to read. */
  readonly #ranges = new Map<number, { id: TileId; range: Readonly<Range> }>();

  /**
   * Replaces the set of tiles. Returns those that were added, removed or given another DEM,
   * wrapped: `tileAffects` says what each makes stale.
   */
  setTiles(tiles: readonly DemTile[]): TileId[] {
    const members = new Map<number, Member>();
    const changed: Member[] = [];
    for (const tile of tiles) {
      const id = wrapTile(tile.id);
      const key = tileKey(id);
      if (tile.dem.empty || members.has(key)) continue;
      let member = this.#members.get(key);
      if (member?.dem !== tile.dem) {
        member = new Member({ id, dem: tile.dem }, (other) => this.tileAt(other));
        changed.push(member);
      }
      members.set(key, member);
    }
    for (const [key, member] of this.#members) if (!members.has(key)) changed.push(member);
    if (changed.length === 0) return [];

    this.#members = members;
    this.#root = squareRegion(0, 0, 1, undefined);
    for (const member of [...members.values()].sort((a, b) => a.id.z - b.id.z)) {
      this.#insert(member);
    }
    for (const member of members.values()) member.checkRim();
    this.#recent = this.regionAt(0, 0);
    for (const [key, { id }] of this.#ranges) {
      if (changed.some((other) => this.isAffected(id, other.id))) this.#ranges.delete(key);
    }
    return changed.map(({ id }) => id);
  }

  /** As `tileAffects`, but false deep inside a finer member, which hides the change. */
  isAffected(id: TileId, changed: TileId): boolean {
    if (!tileAffects(changed, id)) return false;
    const { member } = this.#descend(id.z, id.x, id.y);
    if (!member || member.id.z <= changed.z) return true;
    const count = 1 << (id.z - member.id.z);
    const [column, row] = [id.x & (count - 1), id.y & (count - 1)];
    const toEdge = Math.min(column, row, count - 1 - column, count - 1 - row);
    return toEdge * member.dem.size < count;
  }

  /** Height at a Mercator position: bilinear between pixel centres, rounded to single precision. */
  heightAt(x: number, y: number): number {
    x -= Math.floor(x);
    y = clamp(y, 0, 1);
    // Most calls fall close to the last one.
    if (!isInside(this.#recent, x, y)) this.#recent = this.regionAt(x, y);
    if (!isInside(this.#recent, x, y)) return this.#heightOnBorder(x, y);
    const { member } = this.#recent;
    return member ? Math.fround(member.heightAt(x, y)) : 0;
  }

  #heightOnBorder(x: number, y: number): number {
    // A point on a border lies in two or four tiles.
    const east = Math.floor(x * POINT_COUNT);
    const west = Math.ceil(x * POINT_COUNT) - 1;
    const south = Math.min(Math.floor(y * POINT_COUNT), POINT_COUNT - 1);
    const north = Math.max(Math.ceil(y * POINT_COUNT) - 1, 0);
    let best: Member | undefined;
    let wrap = 0;
    for (let row = south; row >= north; row--) {
      for (let column = east; column >= west; column--) {
        const { member } = this.#descend(POINT_ZOOM, column, row);
        if (!member || (best && best.id.z >= member.id.z)) continue;
        best = member;
        wrap = column < 0 ? 1 : 0;
      }
    }
    return best ? Math.fround(best.heightAt(x + wrap, y)) : 0;
  }

  /** Writes `heightAt` for the (cells + 1)² nodes of a grid, row by row from the north-west. */
  sampleGrid(out: Float32Array, offset: number, id: TileId, cells: number): void {
    const area = tileArea(id);
    const region = this.#descend(id.z, id.x, id.y);
    const source = region.children ? undefined : region.member;
    source?.sampleGrid(out, offset, area, cells);
    if (source && isInside(region, area.x0, area.y0) && isInside(region, area.x1, area.y1)) return;
    const width = area.x1 - area.x0;
    for (let row = 0; row <= cells; row++) {
      const y = area.y0 + width * (row / cells);
      for (let column = 0; column <= cells; column++, offset++) {
        const x = area.x0 + width * (column / cells);
        if (!source || !isInside(region, x, y)) out[offset] = this.heightAt(x, y);
      }
    }
  }

  /** The lowest and highest `heightAt` over any tile, edges included, or a little wider. */
  range(id: TileId): Readonly<Range> {
    const area = tileArea(id);
    const own = this.#descend(id.z, id.x, id.y);
    if (own.x1 - own.x0 > REMEMBERED_SHARE * (area.x1 - area.x0) || !(own.member ?? own.children)) {
      return this.#readRange(area, own);
    }
    const key = tileKey(wrapTile(id));
    if (!this.#ranges.has(key)) {
      const range = own.children ? this.#joinChildren(id) : this.#readRange(area, own);
      this.#ranges.set(key, { id, range });
    }
    return this.#ranges.get(key)!.range;
  }

  #joinChildren({ z, x, y }: TileId): Range {
    const parts = [0, 1, 2, 3].flatMap((i) =>
      this.range({ z: z + 1, x: 2 * x + (i & 1), y: 2 * y + (i >> 1) }),
    );
    return [Math.min(...parts), Math.max(...parts)];
  }

  #readRange(area: Area, own: Region): Range {
    const range: Range = [Infinity, -Infinity];
    const inside = isInside(own, area.x0, area.y0) && isInside(own, area.x1, area.y1);
    const query = { area, range, zoom: own.member?.id.z ?? -1 };
    widen(inside ? own : this.#root, query);
    // The antimeridian is an edge of the tiles on its other side too.
    if (area.x0 === 0) widen(this.#root, { ...query, area: { ...area, x0: 1, x1: 1 } });
    if (area.x1 === 1) widen(this.#root, { ...query, area: { ...area, x0: 0, x1: 0 } });
    return range[0] > range[1] ? [0, 0] : range;
  }

  /**
   * Metres by which a grid of 8×8 cells over a tile, each split from north-east to south-west,
   * misses `heightAt`. It is infinite while a finer member lies inside the tile.
   */
  gridError(id: TileId): number {
    const { member, children } = this.#descend(id.z, id.x, id.y);
    return children ? Infinity : (member?.gridError(tileArea(id)) ?? 0);
  }

  /** The finest member that contains a tile. Its id is wrapped. */
  tileAt({ z, x, y }: TileId): DemTile | undefined {
    return y >> z ? undefined : this.#descend(z, x, y).member;
  }

  /**
   * `tileAffects`, less the changes that finer members hide. Coarse tiles come and go all the time
   * as the sun moves, far under the ground in view.
   */
  isAlteredBy(changed: TileId, id: TileId): boolean {
    if (!tileAffects(changed, id)) return false;
    // The tiles around must reach past a pixel of the member, whose rim comes from its neighbours.
    const up = Math.max(id.z - (this.tileAt(id)?.id.z ?? 0) - 4, 0);
    for (let i = 0; i < 9; i++) {
      const [x, y] = [(id.x >> up) + (i % 3) - 1, (id.y >> up) + Math.floor(i / 3) - 1];
      if (!((this.tileAt({ z: id.z - up, x, y })?.id.z ?? -1) > changed.z)) return true;
    }
    return false;
  }

  /** Whether a member lies strictly inside a tile. */
  hasFinerThan({ z, x, y }: TileId): boolean {
    return this.#descend(z, x, y).children !== undefined;
  }

  /**
   * The first `t` in 0..length at which a path meets the exaggerated ground. `pointAt` gives its
   * Mercator position and height, so the path may curve, as a straight ray does over a sphere.
   */
  raycast(
    pointAt: (t: number) => RayPoint,
    length: number,
    exaggeration: number,
  ): number | undefined {
    const scale = this.#members.values().reduce((most, each) => Math.max(most, each.scale), 4096);
    return raycast(this, { pointAt, length, exaggeration, pixel: 1 / scale });
  }

  /** The largest square around a Mercator position that has one source all over. */
  regionAt(x: number, y: number): Region {
    return this.#descend(POINT_ZOOM, (x - Math.floor(x)) * POINT_COUNT, y * POINT_COUNT);
  }

  /** The tile's own region, or the childless one that contains it. */
  #descend(z: number, x: number, y: number): Region {
    let region = this.#root;
    while (region.children && z-- > 0) region = region.children[quadrant(x, y, z)];
    return region;
  }

  /** Coarser members go in first, so that new regions inherit them. */
  #insert(member: Member): void {
    const { z, x, y } = member.id;
    let region = this.#root;
    for (let bit = z - 1; bit >= 0; bit--) {
      const { x0, y0, x1, member: inherited } = region;
      const half = (x1 - x0) / 2;
      region.children ??= [0, 1, 2, 3].map((i) =>
        squareRegion(x0 + (i & 1) * half, y0 + (i >> 1) * half, half, inherited),
      );
      region = region.children[quadrant(x, y, bit)];
    }
    region.member = member;
  }
}

function isInside({ x0, y0, x1, y1 }: Area, x: number, y: number): boolean {
  return x > x0 && x < x1 && y > y0 && y < y1;
}

function quadrant(x: number, y: number, bit: number): number {
  return ((x >> bit) & 1) + 2 * ((y >> bit) & 1);
}

function squareRegion(x0: number, y0: number, width: number, member: Member | undefined): Region {
  return { x0, y0, x1: x0 + width, y1: y0 + width, member, children: undefined };
}

function tileArea(id: TileId): Area {
  const { z, x, y } = wrapTile(id);
  const width = 1 / (1 << z);
  return { x0: x * width, y0: y * width, x1: (x + 1) * width, y1: (y + 1) * width };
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
