/**
 * A ground vertex, shared by fills and lines so that they can share a draw:
 *
 * | bytes | type      | what                                                               |
 * | 0     | int16 × 2 | position in tile units                                             |
 * | 4     | int16 × 2 | extrusion in half widths, × EXTRUDE_SCALE                          |
 * | 8     | float     | distance along the line                                            |
 * | 12    | uint32    | paint: see `paintReference`                                        |
 * | 16    | int8 × 2  | the way a line offset moves it, × NORMAL_SCALE                     |
 * | 18    | int8      | side of the line, -1, 0 or 1; doubled at the tip of a round cap    |
 * | 19    | int8      | the extrusion's part along the line, × NORMAL_SCALE                |
 *
 * A small polygon's vertex has the distance -1. Its last four bytes are then the square roots of
 * its distances to four edges, × EDGE_SCALE.
 */
export const GROUND_VERTEX_BYTES = 20;
export const EXTRUDE_SCALE = 1024;
export const NORMAL_SCALE = 31;
export const EDGE_SCALE = 4;
export const MAX_EDGE_DISTANCE: number = (127 / EDGE_SCALE) ** 2;

/** The place on a line that the next vertices are extruded from. */
export interface Pen {
  x: number;
  y: number;
  distance: number;
  paint: number;
  /** The way a line offset moves this place. */
  shiftX: number;
  shiftY: number;
}

const toByte = (value: number): number =>
  Math.max(-127, Math.min(127, Math.round(value * NORMAL_SCALE)));

/** Growing vertex and index arrays. */
export class GroundBuffer {
  readonly pen: Pen = { x: 0, y: 0, distance: 0, paint: 0, shiftX: 0, shiftY: 0 };
  vertexCount = 0;
  indexCount = 0;
  indices: Uint32Array = new Uint32Array(1 << 14);
  #bytes = new Int8Array(GROUND_VERTEX_BYTES << 12);
  #shorts = new Int16Array(this.#bytes.buffer);
  #floats = new Float32Array(this.#bytes.buffer);
  #words = new Uint32Array(this.#bytes.buffer);

  /** Each vertex's x and y are the first two of its ten shorts. */
  get shorts(): Int16Array {
    return this.#shorts;
  }

  /** Adds a vertex at the pen, and gives its index. */
  vertex(extrudeX: number, extrudeY: number, side: number, along: number): number {
    const index = this.vertexCount++;
    const byte = index * GROUND_VERTEX_BYTES;
    if (byte === this.#bytes.length) this.#growVertices();
    const { pen } = this;
    const short = byte >> 1;
    this.#shorts[short] = Math.round(pen.x);
    this.#shorts[short + 1] = Math.round(pen.y);
    this.#shorts[short + 2] = Math.round(extrudeX * EXTRUDE_SCALE);
    this.#shorts[short + 3] = Math.round(extrudeY * EXTRUDE_SCALE);
    this.#floats[(byte >> 2) + 2] = pen.distance;
    this.#words[(byte >> 2) + 3] = pen.paint;
    this.#bytes[byte + 16] = toByte(pen.shiftX);
    this.#bytes[byte + 17] = toByte(pen.shiftY);
    this.#bytes[byte + 18] = side;
    this.#bytes[byte + 19] = toByte(along);
    return index;
  }

  /** Adds a small polygon's vertex at the pen, with the four `distances` from `at` on. */
  edgeVertex(extrudeX: number, extrudeY: number, distances: number[], at: number): void {
    this.pen.distance = -1;
    const byte = this.vertex(extrudeX, extrudeY, 0, 0) * GROUND_VERTEX_BYTES + 16;
    for (let i = 0; i < 4; i++) {
      this.#bytes[byte + i] = Math.round(Math.sqrt(Math.abs(distances[at + i])) * EDGE_SCALE);
    }
  }

  triangle(a: number, b: number, c: number): void {
    if (this.indexCount + 3 > this.indices.length) {
      const grown = new Uint32Array(this.indices.length * 2);
      grown.set(this.indices);
      this.indices = grown;
    }
    this.indices[this.indexCount++] = a;
    this.indices[this.indexCount++] = b;
    this.indices[this.indexCount++] = c;
  }

  /** Copies of what was written, sized exactly. */
  finish(): { vertices: Int8Array; indices: Uint16Array | Uint32Array } {
    const indices = this.indices.subarray(0, this.indexCount);
    return {
      vertices: this.#bytes.slice(0, this.vertexCount * GROUND_VERTEX_BYTES),
      // The highest 16-bit index restarts a primitive in WebGL2.
      indices: this.vertexCount <= 0xffff ? new Uint16Array(indices) : indices.slice(),
    };
  }

  #growVertices(): void {
    const grown = new Int8Array(this.#bytes.length * 2);
    grown.set(this.#bytes);
    this.#bytes = grown;
    this.#shorts = new Int16Array(grown.buffer);
    this.#floats = new Float32Array(grown.buffer);
    this.#words = new Uint32Array(grown.buffer);
  }
}
