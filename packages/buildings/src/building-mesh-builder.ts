import { clipFootprint } from './clip.ts';
import { edgeProbes, type SourceTile } from './edge-probes.ts';
import { footprintOf, type Footprint } from './footprint.ts';
import { IntList } from './int-list.ts';
import { boxOf, turn, type Box } from './ring.ts';
import { ROOF_FACING, facingOf, sortIntoSpans, type Solid } from './sort-into-spans.ts';

export const VERTEX_BYTES = 12;

export interface BuildingMeshOptions {
  /** The tile's side, at most 32767. */
  extent: number;
  /** The source tile's square in this tile's units, where this tile is cut out of a larger one. */
  sourceSquare?: Box;
  /** How far past its square a source tile is sure to hold footprints, as a share of its side. */
  sourceBuffer?: number;
}

export interface BuildingStyle {
  /** A 32-bit number that is copied to each vertex. */
  paint: number;
  /** A span holds one group. */
  group: number;
  /** Of the top, in metres. */
  height: number;
}

/** Typed arrays only, each with a buffer of its own. */
export interface BuildingMesh {
  /** x, y int16; normal east, north int8; top uint8; a spare byte; paint uint32. */
  vertices: Uint8Array;
  indices: Uint16Array | Uint32Array;
  spans: Float32Array;
  /** x, y of the points where the ground is sampled. Each footprint's start with its middle. */
  corners: Int32Array;
  /** The corner that each vertex stands on. */
  vertexCorners: Int32Array;
  /** Per footprint: first corner, end of those that set its base, end vertex, height in cm. */
  footprints: Int32Array;
}

const TOP = 1 << 16;

/** Extrudes the footprints of one tile. */
export class BuildingMeshBuilder {
  readonly #extent: number;
  readonly #source: SourceTile;
  readonly #vertices = new IntList(3);
  readonly #vertexCorners = new IntList(1);
  readonly #corners = new IntList(2);
  readonly #footprints = new IntList(4);
  readonly #triangles = new IntList(4);
  readonly #solids: Solid[] = [];

  constructor({ extent, sourceSquare, sourceBuffer = 1 / 128 }: BuildingMeshOptions) {
    if (!(extent >= 1 && extent < 2 ** 15)) {
      throw new RangeError(`The extent must be from 1 to 32767, not ${extent}.`);
    }
    const square = sourceSquare ?? [0, 0, extent, extent];
    this.#extent = extent;
    this.#source = { square, buffer: Math.floor((square[2] - square[0]) * sourceBuffer) };
  }

  /** Each polygon is one footprint: its outline, then its courtyards, as flat x, y with y south. */
  add(polygons: number[][][], style: BuildingStyle): void {
    const extent = this.#extent;
    const height = Number.isFinite(style.height) ? Math.max(style.height, 0) : 0;
    for (const polygon of polygons) {
      const [minX, minY, maxX, maxY] = boxOf(polygon[0] ?? []);
      if (maxX <= 0 || maxY <= 0 || minX >= extent || minY >= extent) continue;
      let footprint = footprintOf(polygon);
      if (!footprint) continue;
      let box = boxOf(footprint.points);
      const probes = edgeProbes(polygon[0], box, this.#source) ?? footprint.points;
      const probeBox = probes === footprint.points ? box : boxOf(probes);
      if (probeBox !== box || Math.min(box[0], box[1]) < 0 || Math.max(box[2], box[3]) > extent) {
        footprint = clipFootprint(footprint, extent, probes);
        box = box.map((value) => Math.min(Math.max(value, 0), extent)) as Box;
      }

      const corners = this.#corners;
      const { points } = footprint;
      const middle = corners.add(
        (probeBox[0] + probeBox[2]) >> 1,
        (probeBox[1] + probeBox[3]) >> 1,
      );
      for (let i = 0; i < points.length; i += 2) corners.add(points[i], points[i + 1]);
      const start = this.#triangles.length;
      this.#extrude(footprint, middle + 1, style.paint);
      const probesEnd = middle + 1 + probes.length / 2;
      this.#footprints.add(middle, probesEnd, this.#vertices.length, Math.min(height, 1e6) * 100);
      this.#solids.push({ group: style.group, height, box, start, end: this.#triangles.length });
    }
  }

  finish(): BuildingMesh {
    const triangles = this.#triangles;
    // WebGL2 reads the index 65535 as a restart.
    const IndexArray = this.#vertices.length < 2 ** 16 ? Uint16Array : Uint32Array;
    const indices = new IndexArray(3 * triangles.length);
    return {
      vertices: new Uint8Array(this.#vertices.toArray().buffer),
      indices,
      spans: sortIntoSpans(indices, triangles.values, this.#solids, this.#extent),
      corners: this.#corners.toArray(),
      vertexCorners: this.#vertexCorners.toArray(),
      footprints: this.#footprints.toArray(),
    };
  }

  #extrude({ points, roof, walls }: Footprint, firstCorner: number, paint: number): void {
    const triangles = this.#triangles;
    const vertex = (point: number, shape: number): number => {
      this.#vertexCorners.add(firstCorner + point);
      return this.#vertices.add(points[2 * point] | (points[2 * point + 1] << 16), shape, paint);
    };

    const roofVertices: number[] = [];
    const roofVertex = (point: number): number => (roofVertices[point] ??= vertex(point, TOP));
    for (let i = 0; i < roof.length; i += 3) {
      // Rounding the points of a cut can flatten a sliver or turn it over.
      if (turn(points, roof[i], roof[i + 1], roof[i + 2]) <= 0) continue;
      const [a, b, c] = [roof[i], roof[i + 2], roof[i + 1]];
      triangles.add(roofVertex(a), roofVertex(b), roofVertex(c), ROOF_FACING);
    }

    for (let i = 0; i < walls.length; i += 4) {
      const east = walls[i + 2];
      const north = walls[i + 3];
      const scale = 127 / Math.sqrt(east * east + north * north);
      const normal = (Math.round(east * scale) & 255) | ((Math.round(north * scale) & 255) << 8);
      const leftFoot = vertex(walls[i], normal);
      const rightFoot = vertex(walls[i + 1], normal);
      const leftTop = vertex(walls[i], normal | TOP);
      const rightTop = vertex(walls[i + 1], normal | TOP);
      const facing = facingOf(east, north);
      triangles.add(leftFoot, rightFoot, leftTop, facing);
      triangles.add(leftTop, rightFoot, rightTop, facing);
    }
  }
}
