import { clipPath, isCutEdge } from './clip.ts';
import { footprintOf, type Footprint } from './footprint.ts';
import { IntList } from './int-list.ts';
import { MeshWriter, type Surfacing } from './mesh-writer.ts';
import { boxOf, type Box } from './ring.ts';
import { SiteList, type Site } from './site-list.ts';
import { sortIntoSpans, type Solid } from './sort-into-spans.ts';
import { Stacking } from './stacking.ts';

export interface BuildingMeshOptions {
  /** The tile's side, at most 32767. */
  extent: number;
  /** The source tile's square in this tile's units, where this tile is cut out of a larger one. */
  sourceSquare?: Box;
  /** The distance between the places along a wall where the ground is sampled. */
  probeStep?: number;
  /** Cuts buildings along a grid with this many cells a side, so that they can follow a sphere. */
  cells?: number;
}

export interface BuildingStyle {
  /** A 32-bit number that is copied to each vertex. */
  paint: number;
  /** A span holds one group. */
  group: number;
  /** Of the top, in metres. */
  height: number;
  /** Where the roof's differ from the walls'. */
  roof?: { paint: number; group: number };
  /** The same array for all parts that stand on one base. By default a polygon stands alone. */
  site?: Site;
  /** Rounds a footprint, or gives it a roof. */
  shape?(footprint: Footprint): Footprint;
  /** Whether vertices need their distance along the walls, for a pattern. */
  measuresWalls?: boolean;
  /** Walls this far outside the tile are still listed in `contacts`. */
  contactReach?: number;
}

/** Typed arrays only, each with a buffer of its own. */
export interface BuildingMesh {
  vertices: Uint8Array;
  indices: Uint16Array | Uint32Array;
  spans: Float32Array;
  /** x, y of the places where the ground is sampled. Each site's start with its middle. */
  probes: Int32Array;
  /** Per site: first probe, end probe, and the height of its lowest part in cm. */
  sites: Int32Array;
  /** Per footprint: its site, and its end vertex. */
  runs: Int32Array;
  /** Where a site meets a side of the source tile: 2 × site + axis, the side's place, from, to. */
  seams: Int32Array;
  /** Per wall in or near the tile: x, y of both ends as int16, then paint and group. */
  contacts: Int32Array;
  sourceSquare: Int32Array;
}

/** Extrudes the footprints of one tile. */
export class BuildingMeshBuilder {
  readonly #extent: number;
  readonly #square: Box;
  readonly #cells: number;
  readonly #writer = new MeshWriter();
  readonly #sites: SiteList;
  readonly #stacking: Stacking;
  readonly #runs = new IntList(2);
  readonly #contacts = new IntList(4);
  readonly #solids: Solid[] = [];

  constructor({ extent, sourceSquare, probeStep = Infinity, cells = 1 }: BuildingMeshOptions) {
    if (!(extent >= 1 && extent < 2 ** 15)) {
      throw new RangeError(`The extent must be from 1 to 32767, not ${extent}.`);
    }
    this.#extent = extent;
    this.#square = sourceSquare ?? [0, 0, extent, extent];
    this.#cells = cells;
    this.#sites = new SiteList(this.#square, probeStep);
    this.#stacking = new Stacking(extent);
  }

  /** Each polygon is one footprint: its outline, then its courtyards, as flat x, y with y south. */
  add(polygons: number[][][], style: BuildingStyle): void {
    const extent = this.#extent;
    const height = Number.isFinite(style.height) ? Math.max(style.height, 0) : 0;
    const reach = Math.floor(Math.min(style.contactReach ?? 0, extent, 2 ** 15 - 1 - extent));
    for (const polygon of polygons) {
      const whole = boxOf(polygon[0] ?? []);
      const gap = Math.max(-whole[2], -whole[3], whole[0] - extent, whole[1] - extent);
      const plan = gap < reach ? footprintOf(polygon) : undefined;
      if (!plan) continue;
      const footprint = style.shape?.(plan) ?? plan;
      this.#addContacts(footprint, style, reach);
      if (gap >= 0) continue;

      const bounds = boxOf(plan.points);
      const box = bounds.map((value) => Math.min(Math.max(value, 0), extent)) as Box;
      const rank = this.#stacking.rankOf(plan, box, style.paint);
      const cuts = this.#cutsOf(bounds, box);
      const distanceAt = style.measuresWalls ? measureWalls(polygon) : undefined;
      for (const part of ['roof', 'walls'] as const) {
        const { paint, group } = (part === 'roof' && style.roof) || style;
        const surfacing: Surfacing = { paint, rank, distanceAt };
        const start = this.#writer.triangles.length;
        for (const cut of cuts) this.#writer[part](footprint, surfacing, cut);
        this.#solids.push({ group, height, box, start, end: this.#writer.triangles.length });
      }
      const sites = this.#sites;
      const site = style.site ? sites.share(style.site, height) : sites.add([polygon[0]], height);
      this.#runs.add(site, this.#writer.vertices.length);
    }
  }

  finish(): BuildingMesh {
    const { triangles, vertices } = this.#writer;
    // WebGL2 reads the index 65535 as a restart.
    const IndexArray = vertices.length < 2 ** 16 ? Uint16Array : Uint32Array;
    const indices = new IndexArray(3 * triangles.length);
    return {
      vertices: new Uint8Array(vertices.toArray().buffer),
      indices,
      spans: sortIntoSpans(indices, triangles.values, this.#solids, this.#extent),
      probes: this.#sites.probes.toArray(),
      sites: this.#sites.sites.toArray(),
      runs: this.#runs.toArray(),
      seams: this.#sites.seams.toArray(),
      contacts: this.#contacts.toArray(),
      sourceSquare: Int32Array.from(this.#square),
    };
  }

  /** The cells that a footprint must be cut to: `undefined` alone if it lies within one. */
  #cutsOf(bounds: Box, inTile: Box): (Box | undefined)[] {
    const side = Math.ceil(this.#extent / this.#cells);
    const end = (start: number): number => Math.min(start + side, this.#extent);
    const cuts: Box[] = [];
    for (let y = inTile[1] - (inTile[1] % side); y < inTile[3]; y += side) {
      for (let x = inTile[0] - (inTile[0] % side); x < inTile[2]; x += side) {
        cuts.push([x, y, end(x), end(y)]);
      }
    }
    return cuts.length === 1 && bounds.every((value, i) => value === inTile[i])
      ? [undefined]
      : cuts;
  }

  #addContacts({ points, walls }: Footprint, { paint, group }: BuildingStyle, reach: number): void {
    if (reach <= 0) return;
    const near: Box = [-reach, -reach, this.#extent + reach, this.#extent + reach];
    for (let i = 0; i < walls.length; i += 4) {
      const [a, b] = [walls[i], walls[i + 1]];
      if (isCutEdge(points, a, b, this.#square)) continue;
      let ends = [points[2 * a], points[2 * a + 1], points[2 * b], points[2 * b + 1]];
      if (ends.some((value) => value < near[0] || value > near[2])) {
        ends = clipPath(ends, near, false);
      }
      if (ends.length === 0) continue;
      const from = (ends[0] & 0xffff) | (ends[1] << 16);
      this.#contacts.add(from, (ends[2] & 0xffff) | (ends[3] << 16), paint, group);
    }
  }
}

/** As MapLibre does, measures each ring from its first point, in the order that it was given. */
function measureWalls(polygon: number[][]): Surfacing['distanceAt'] {
  const distances = new Map<string, number>();
  for (const ring of polygon) {
    for (let i = 0, distance = 0; i < ring.length; i += 2) {
      if (i > 0) distance += Math.hypot(ring[i] - ring[i - 2], ring[i + 1] - ring[i - 1]) || 0;
      const key = `${Math.round(ring[i])} ${Math.round(ring[i + 1])}`;
      if (!distances.has(key)) distances.set(key, distance);
    }
  }
  return (x, y) => distances.get(`${x} ${y}`) ?? 0;
}
