import { MAX_LATITUDE, mercatorX, mercatorY } from '@alpenglow/projection';
import type { Geometry, Position } from 'geojson';
import { LINE, POINT, POLYGON } from '../features/tile-feature.ts';
import { BOX, HEADER, SLOT, TYPE, emptyBox, extendBox, type Block, type Box } from './block.ts';

const MAX_NESTING = 256;
/** Ten times round the world, and far less than any place's projected metres. */
const MAX_DEGREES = 3600;
/** Rounding can put a pole a little past 90. */
const PAST_THE_POLE = 91;

function listOf<T>(value: T[]): T[] {
  if (!Array.isArray(value)) throw new Error('its coordinates are not nested as its type needs');
  return value;
}

/** A number written as text is taken, as in MapLibre. */
function degreesOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() ? Number(value) : NaN;
}

/** Projects geometries into the `shapes` of a block, with rings closed and wound one way. */
export class ShapeWriter {
  /** Something odd about the last geometry, which was written nonetheless. */
  doubt: string | undefined;
  #values = new Float64Array(1024);
  #length = 0;
  /** The box of the shape being written. */
  #box: Box = emptyBox();
  readonly #heights: number[] | undefined;

  constructor(keepsHeights = false) {
    this.#heights = keepsHeights ? [] : undefined;
  }

  /** Throws if the geometry is malformed, and then keeps none of it. */
  add(geometry: Geometry, slot: number): void {
    const start = this.#length;
    this.doubt = undefined;
    try {
      this.#addGeometry(geometry, slot, 0);
    } catch (error) {
      this.#length = start;
      throw error;
    }
  }

  /** Gives what has been added, and starts afresh. */
  take(): Pick<Block, 'shapes' | 'box' | 'heights'> {
    const shapes = this.#values.slice(0, this.#length);
    const box = emptyBox();
    for (let at = 0; at < shapes.length; at += shapes[at]) {
      extendBox(box, shapes[at + BOX], shapes[at + BOX + 1]);
      extendBox(box, shapes[at + BOX + 2], shapes[at + BOX + 3]);
    }
    this.#length = 0;
    const heights = this.#heights && Float32Array.from(this.#heights.splice(0), (z) => z ?? 0);
    return { shapes, box, ...(heights && { heights }) };
  }

  #addGeometry(geometry: Geometry | null | undefined, slot: number, depth: number): void {
    if (geometry == null) return;
    if (geometry.type === 'GeometryCollection') {
      if (depth === MAX_NESTING) throw new Error(`it nests deeper than the limit of ${depth}`);
      for (const part of listOf(geometry.geometries)) this.#addGeometry(part, slot, depth + 1);
      return;
    }
    const start = this.#reserve(HEADER);
    const box = (this.#box = emptyBox());
    const type = this.#addCoordinates(geometry);
    if (box[0] > box[2]) return void (this.#length = start);
    const values = this.#values;
    values[start] = this.#length - start;
    values[start + SLOT] = slot;
    values[start + TYPE] = type;
    for (let i = 0; i < 4; i++) values[start + BOX + i] = box[i];
  }

  #addCoordinates({ type, coordinates }: Exclude<Geometry, { geometries: unknown }>): number {
    switch (type) {
      case 'Point':
        if (listOf(coordinates).length === 0) return POINT;
        this.#project(coordinates, this.#reserve(2));
        // The box says it all.
        this.#length -= 2;
        return POINT;
      case 'MultiPoint':
        this.#addPath(coordinates);
        return POINT;
      case 'LineString':
        this.#addPath(coordinates);
        return LINE;
      case 'MultiLineString':
        for (const line of listOf(coordinates)) this.#addPath(line);
        return LINE;
      case 'Polygon':
        this.#addPolygon(coordinates);
        return POLYGON;
      case 'MultiPolygon':
        for (const polygon of listOf(coordinates)) this.#addPolygon(polygon);
        return POLYGON;
      default:
        throw new Error(`${JSON.stringify(type)} is not a type of geometry`);
    }
  }

  #addPolygon(rings: Position[][]): void {
    for (const [index, ring] of listOf(rings).entries()) {
      if (listOf(ring).length === 0) continue;
      const start = this.#length;
      const [first, last] = [ring[0], ring.at(-1)!];
      this.#addPath(first?.[0] === last?.[0] && first?.[1] === last?.[1] ? ring : [...ring, first]);
      if (index > 0) this.#values[start] *= -1;
      this.#wind(this.#values.subarray(start + 1, this.#length), index > 0 ? -1 : 1);
    }
  }

  /** Turns a closed ring so that its area has this sign. */
  #wind(ring: Float64Array, sign: number): void {
    let area = 0;
    // From the first point, since the products of whole Mercator values would lose a small ring.
    for (let i = 2; i < ring.length; i += 2) {
      area += (ring[i - 2] - ring[0]) * (ring[i + 1] - ring[1]);
      area -= (ring[i] - ring[0]) * (ring[i - 1] - ring[1]);
    }
    if (area * sign >= 0) return;
    const first = ring.byteOffset >> 4;
    const heights = this.#heights?.slice(first, first + ring.length / 2).reverse();
    heights?.forEach((z, i) => (this.#heights![first + i] = z));
    ring.reverse();
    for (let i = 0; i < ring.length; i += 2) {
      const y = ring[i];
      ring[i] = ring[i + 1];
      ring[i + 1] = y;
    }
  }

  #addPath(positions: Position[]): void {
    const count = listOf(positions).length;
    if (count === 0) return;
    const start = this.#reserve(1 + 2 * count);
    this.#values[start] = count;
    for (let i = 0; i < count; i++) this.#project(positions[i], start + 1 + 2 * i);
  }

  #project(position: Position, at: number): void {
    if (typeof position !== 'object') listOf(position);
    const lng = degreesOf(position?.[0]);
    const lat = degreesOf(position?.[1]);
    if (!(Math.abs(lng) <= MAX_DEGREES && Math.abs(lat) <= PAST_THE_POLE)) {
      const text = JSON.stringify(position)?.slice(0, 60);
      if (!Number.isFinite(lng + lat)) throw new Error(`${text} is not a position`);
      if (Math.abs(lng) > MAX_DEGREES || Math.abs(lat) > MAX_DEGREES / 10) {
        throw new Error(`${text} looks like projected metres; GeoJSON is in degrees (EPSG:4326)`);
      }
      this.doubt = `${text} lies past a pole; GeoJSON has the longitude first`;
    }
    const x = mercatorX(lng);
    // A latitude past a pole comes down its other side, as in MapLibre.
    const folded = Math.abs(lat) > 90 ? Math.sign(lat) * 180 - lat : lat;
    const y = Math.abs(folded) < MAX_LATITUDE ? mercatorY(folded) : Number(folded < 0);
    this.#values[at] = x;
    this.#values[at + 1] = y;
    if (this.#heights) this.#heights[at >> 1] = Number.isFinite(+position[2]) ? +position[2] : 0;
    extendBox(this.#box, x, y);
  }

  /** Makes room for `count` more numbers, and gives the place of the first. */
  #reserve(count: number): number {
    const start = this.#length;
    this.#length += count;
    if (this.#length > this.#values.length) {
      const grown = new Float64Array(2 * this.#length);
      grown.set(this.#values);
      this.#values = grown;
    }
    return start;
  }
}
