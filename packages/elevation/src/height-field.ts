import { HeightRanges } from './height-ranges.ts';
import { Member, type DemTile, type Range } from './member.ts';
import { clamp } from './raster.ts';
import { raycast, type RayPoint } from './raycast.ts';
import { descend, isInside, regionsOf, tileArea, type Region } from './region.ts';
import { tileAffects, tileKey, wrapTile, type TileId } from './tile-id.ts';

/** Positions are looked up as tiles of this zoom, the deepest that bit operations allow. */
const POINT_ZOOM = 30;
const POINT_COUNT = 1 << POINT_ZOOM;

/**
 * The one height function, over DEM tiles of mixed zooms. The finest tile wins, on its edges too,
 * and the height is 0 where there is none. Heights are not exaggerated.
 */
export class HeightField {
  #members = new Map<number, Member>();
  #root = regionsOf([]);
  /** A region with no children. */
  #recent = this.#root;
  readonly #ranges = new HeightRanges();

  /**
   * Replaces the set of tiles. Returns those that were added, removed or given another DEM,
   * wrapped: `isAlteredBy` says what each makes stale.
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
    this.#root = regionsOf([...members.values()]);
    for (const member of members.values()) member.checkRim();
    this.#recent = this.regionAt(0, 0);
    this.#ranges.forget((id) => changed.some((other) => this.isAlteredBy(other.id, id)));
    return changed.map(({ id }) => id);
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
        const { member } = descend(this.#root, POINT_ZOOM, column, row);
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
    const region = descend(this.#root, id.z, id.x, id.y);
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
    return this.#ranges.of(id, this.#root);
  }

  /**
   * Metres by which a grid of 8×8 cells over a tile, each split from north-east to south-west,
   * misses `heightAt`. It is infinite while a finer member lies inside the tile.
   */
  gridError(id: TileId): number {
    const { member, children } = descend(this.#root, id.z, id.x, id.y);
    return children ? Infinity : (member?.gridError(tileArea(id)) ?? 0);
  }

  /** The finest member that contains a tile. Its id is wrapped. */
  tileAt({ z, x, y }: TileId): DemTile | undefined {
    return y >> z ? undefined : descend(this.#root, z, x, y).member;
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
    return descend(this.#root, z, x, y).children !== undefined;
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
    return descend(this.#root, POINT_ZOOM, (x - Math.floor(x)) * POINT_COUNT, y * POINT_COUNT);
  }
}
