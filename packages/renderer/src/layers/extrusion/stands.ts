import {
  groundHeights,
  linkSeams,
  siteHeights,
  type BuildingMesh,
  type HeightAt,
} from '@alpenglow/buildings';
import type { HeightField } from '@alpenglow/elevation';
import type { TileId } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { FrameLayer, FrameTerrain, PlacedTile } from '../../frame.ts';

/** Changes of the terrain that are remembered, for tiles that come back into view. */
const MAX_CHANGES = 512;

/** Where one tile's buildings stand. Heights are exaggerated, but never by less than 1. */
export class Stand {
  /** Per site, its base and its lowest ground. Replaced, not changed, when a base is raised. */
  bases: Float32Array;
  highest = -Infinity;
  /** How many of the terrain's changes it has taken in. */
  changesSeen = 0;
  readonly heightAt: HeightAt;
  readonly #mesh: BuildingMesh;
  #sitesByCorner: Map<string, number> | undefined;

  constructor(mesh: BuildingMesh, { x, y, z }: TileId, field: HeightField, scale: number) {
    const size = 2 ** -z;
    this.#mesh = mesh;
    this.heightAt = (east, south) =>
      scale * field.heightAt((x + east / EXTENT) * size, (y + south / EXTENT) * size);
    this.bases = siteHeights(mesh, this.heightAt);
    for (const height of this.bases) this.highest = Math.max(this.highest, height);
  }

  vertexHeights(): Float32Array {
    return groundHeights(this.#mesh, this.heightAt, this.bases);
  }

  /** Of the building that has a corner here, in tile units. */
  baseAt(x: number, y: number): number | undefined {
    const { sites, probes } = this.#mesh;
    if (!this.#sitesByCorner) {
      this.#sitesByCorner = new Map();
      for (let at = 0; at < sites.length; at += 3) {
        for (let probe = sites[at] + 1; probe < sites[at + 1]; probe++) {
          this.#sitesByCorner.set(`${probes[2 * probe]} ${probes[2 * probe + 1]}`, at / 3);
        }
      }
    }
    const site = this.#sitesByCorner.get(`${Math.round(x)} ${Math.round(y)}`);
    return site === undefined ? undefined : this.bases[2 * site];
  }

  /** Tells whether the site was lower. */
  raise(site: number, base: number): boolean {
    if (this.bases[2 * site] >= base) return false;
    this.bases = this.bases.with(2 * site, base);
    this.highest = Math.max(this.highest, base);
    return true;
  }
}

/** Keeps buildings on the terrain as it loads, with one base for all the pieces of each. */
export class Stands {
  /** Rises whenever a building that has been stood moves. */
  revision = 0;
  #stands = new WeakMap<BuildingMesh, Stand>();
  #changes: TileId[] = [];
  #field: HeightField | undefined;
  #scale = 1;
  #flattening = 1;
  /** By source. */
  #tiles = new Map<string | undefined, PlacedTile[]>();
  readonly #linked = new WeakSet<Stand>();

  /** Call for every frame. */
  update(terrain: FrameTerrain | undefined, layers: readonly FrameLayer[]): void {
    const scale = Math.max(terrain?.exaggeration ?? 1, 1);
    const isNew = terrain?.field !== this.#field || scale !== this.#scale;
    if (isNew || this.#changes.length > MAX_CHANGES) {
      this.#stands = new WeakMap();
      this.#changes = [];
      this.#field = terrain?.field;
      this.#scale = scale;
      this.revision++;
    }
    const extruded = terrain
      ? layers.filter(({ layer }) => layer.style.type === 'fill-extrusion')
      : [];
    this.#tiles = new Map(
      extruded.map(({ layer, tiles: { visible, casters } }) => {
        const byData = new Map([...casters, ...visible].map((tile) => [tile.data, tile]));
        return [layer.style.spec.source, [...byData.values()].filter(({ data }) => data.buildings)];
      }),
    );
    if (!terrain) return;
    this.#flattening = Math.min(terrain.exaggeration, 1);
    const sources = [...this.#tiles.values()];
    this.#changes.push(...terrain.changed);
    const all = sources.flatMap((tiles) => tiles.map((tile) => this.#stand(tile)));
    if (all.every((stand) => this.#linked.has(stand))) return;
    for (const tiles of sources) this.#link(tiles);
    for (const stand of all) this.#linked.add(stand);
  }

  /** Nothing where there is no terrain. */
  of(mesh: BuildingMesh): Stand | undefined {
    return this.#stands.get(mesh);
  }

  /** The height as drawn of the base of a source's building, given a corner in Mercator. */
  baseAt(source: string | undefined, x: number, y: number): number | undefined {
    for (const { id, data } of this.#tiles.get(source) ?? []) {
      const [east, south] = [x * 2 ** id.z - id.x, y * 2 ** id.z - id.y];
      if (Math.min(east, south) < 0 || Math.max(east, south) > 1) continue;
      const base = this.of(data.buildings!)!.baseAt(east * EXTENT, south * EXTENT);
      if (base !== undefined) return base * this.#flattening;
    }
    return undefined;
  }

  #stand({ id, data }: PlacedTile): Stand {
    const mesh = data.buildings!;
    const changes = this.#changes;
    let stand = this.#stands.get(mesh);
    const missed = stand && stand.changesSeen < changes.length && changes.slice(stand.changesSeen);
    const isStale = missed && missed.some((changed) => this.#field!.isAlteredBy(changed, id));
    if (isStale && this.#linked.has(stand!)) this.revision++;
    if (!stand || isStale)
      this.#stands.set(mesh, (stand = new Stand(mesh, id, this.#field!, this.#scale)));
    stand.changesSeen = changes.length;
    return stand;
  }

  #link(tiles: readonly PlacedTile[]): void {
    const placed = tiles.map(({ id, data }) => {
      const [mesh, size] = [data.buildings!, 2 ** -id.z];
      const corner = [id.x * size, id.y * size] as const;
      return { mesh, corner, unit: size / EXTENT, stand: this.of(mesh)! };
    });
    for (const pieces of linkSeams(placed)) {
      const base = Math.max(...pieces.map(({ tile, site }) => tile.stand.bases[2 * site]));
      for (const { tile, site } of pieces) {
        if (tile.stand.raise(site, base) && this.#linked.has(tile.stand)) this.revision++;
      }
    }
  }
}
