// The reference: it reads the files itself, and shares no geometry code with the engine.
import { existsSync, readFileSync } from 'node:fs';
import { VectorTile } from '@mapbox/vector-tile';
import { PbfReader } from 'pbf';
import { PNG } from 'pngjs';
import { getPosition } from 'suncalc';

export type LngLat = [lng: number, lat: number];

const RADIUS = 6371008.8;
const RADIANS = Math.PI / 180;
const DEM_ZOOM = 12;
const DEM_SIZE = 512;
const TOWN_ZOOM = 14;
const SUMMIT = 4000;

function mercator(lng: number, lat: number, zoom: number): [number, number] {
  const y = 0.5 - Math.asinh(Math.tan(lat * RADIANS)) / (2 * Math.PI);
  return [(0.5 + lng / 360) * 2 ** zoom, y * 2 ** zoom];
}

/** Terrain-RGB tiles, read bilinearly at the finest zoom that has the place. */
export class Terrain {
  readonly #folder: string | undefined;
  readonly #tiles = new Map<number, Float32Array | undefined>();

  /** With no folder, the ground is at sea level. */
  constructor(folder?: string) {
    this.#folder = folder;
  }

  heightAt(lng: number, lat: number): number {
    if (!this.#folder) return 0;
    const [x, y] = mercator(lng, lat, 0);
    for (let z = DEM_ZOOM; z >= 0; z--) {
      const [u, v] = [x * 2 ** z * DEM_SIZE - 0.5, y * 2 ** z * DEM_SIZE - 0.5];
      const [left, top] = [Math.floor(u), Math.floor(v)];
      const row = (at: number): number =>
        this.#pixel(z, left, at) * (left + 1 - u) + this.#pixel(z, left + 1, at) * (u - left);
      const height = row(top) * (top + 1 - v) + row(top + 1) * (v - top);
      if (!Number.isNaN(height)) return height;
    }
    return 0;
  }

  /** Marches along the great circle in steps of 2 m, or of 0.2% of the way, for up to 100 km. */
  horizon([lng, lat]: LngLat, azimuth: number): number {
    if (!this.#folder) return 0;
    const eye = this.heightAt(lng, lat);
    const [sinLat, cosLat] = [Math.sin(lat * RADIANS), Math.cos(lat * RADIANS)];
    const [east, north] = [Math.sin(azimuth * RADIANS), Math.cos(azimuth * RADIANS)];
    let slope = -Infinity;
    for (let way = 2; way < 1e5 && eye + way * slope < SUMMIT; way += Math.max(2, way / 500)) {
      const [sin, cos] = [Math.sin(way / RADIUS), Math.cos(way / RADIUS)];
      const sinThere = sinLat * cos + cosLat * sin * north;
      const turn = Math.atan2(east * sin * cosLat, cos - sinLat * sinThere);
      const radius = RADIUS + this.heightAt(lng + turn / RADIANS, Math.asin(sinThere) / RADIANS);
      slope = Math.max(slope, (radius * cos - RADIUS - eye) / (radius * sin));
    }
    return Math.atan(slope) / RADIANS;
  }

  #pixel(z: number, column: number, row: number): number {
    const [x, y] = [Math.floor(column / DEM_SIZE), Math.floor(row / DEM_SIZE)];
    const key = (y * 4096 + x) * 16 + z;
    if (!this.#tiles.has(key)) {
      const file = `${this.#folder}/${z}/${x}/${y}.png`;
      const rgba = existsSync(file) ? PNG.sync.read(readFileSync(file)).data : undefined;
      const decode = (_: number, i: number): number => (rgba!.readUInt32BE(4 * i) >>> 8) / 10 - 1e4;
      this.#tiles.set(key, rgba && new Float32Array(DEM_SIZE ** 2).map(decode));
    }
    return this.#tiles.get(key)?.[(row % DEM_SIZE) * DEM_SIZE + (column % DEM_SIZE)] ?? NaN;
  }
}

export interface House {
  rings: LngLat[][];
  /** Metres above sea level. */
  top: number;
  bottom: number;
}

/** The buildings of an OpenMapTiles set, in the 5 × 5 tiles about a place. */
export function housesAround(folder: string, [lng, lat]: LngLat, terrain: Terrain): House[] {
  const [x, y] = mercator(lng, lat, TOWN_ZOOM).map(Math.floor);
  const houses: House[] = [];
  for (let i = 0; i < 25; i++) {
    const [column, row] = [x + (i % 5) - 2, y + Math.floor(i / 5) - 2];
    const file = `${folder}/${TOWN_ZOOM}/${column}/${row}.pbf`;
    if (!existsSync(file)) continue;
    const layer = new VectorTile(new PbfReader(readFileSync(file))).layers.building;
    for (let index = 0; index < (layer?.length ?? 0); index++) {
      const { geometry, properties } = layer.feature(index).toGeoJSON(column, row, TOWN_ZOOM);
      if (!geometry.type.endsWith('Polygon')) continue;
      const { render_height: height = 0, render_min_height: base = 0 } = properties!;
      const { type, coordinates } = geometry as { type: string; coordinates: unknown };
      for (const rings of (type === 'Polygon' ? [coordinates] : coordinates) as LngLat[][][]) {
        const [middleLng, middleLat] = [0, 1].map((axis) => {
          const values = rings[0].map((corner) => corner[axis]);
          return (Math.min(...values) + Math.max(...values)) / 2;
        });
        // The documented rule: on the ground at its middle, lifted where a corner would be buried.
        const highest = Math.max(...rings[0].map((corner) => terrain.heightAt(...corner)));
        const ground = Math.max(terrain.heightAt(middleLng, middleLat), highest - Math.min(height / 2, 2));
        if (height > base) houses.push({ rings, top: ground + height, bottom: base ? ground + base : -1e4 });
      }
    }
  }
  return houses;
}

/** Whether a place is sunlit in each minute of the day that starts at `from`. */
export function sunnyMinutes(place: LngLat, from: Date, terrain: Terrain, houses: House[]): boolean[] {
  const [lng, lat] = place;
  const eye = terrain.heightAt(lng, lat);
  const metres = RADIUS * RADIANS;
  const local = ([x, y]: LngLat) => [(x - lng) * metres * Math.cos(lat * RADIANS), (y - lat) * metres];
  const placed = houses.map(({ rings: corners, top, bottom }) => {
    const rings = corners.map((ring) => ring.map(local));
    const [x, y] = rings[0][0];
    const radius = Math.max(...rings[0].map((corner) => Math.hypot(corner[0] - x, corner[1] - y)));
    const steepest = (top - eye) / Math.max(Math.hypot(x, y) - radius, 1e-3);
    return { rings, top, bottom, x, y, radius, steepest };
  });

  return Array.from({ length: 1440 }, (_, minute) => {
    const { azimuth, altitude } = getPosition(new Date(+from + (minute + 0.5) * 60_000), lat, lng);
    if (altitude < -2 || altitude <= terrain.horizon(place, azimuth)) return false;
    const [east, north] = [Math.sin(azimuth * RADIANS), Math.cos(azimuth * RADIANS)];
    const slope = Math.tan(altitude * RADIANS);
    return !placed.some(({ rings, top, bottom, x, y, radius, steepest }) => {
      if (slope > Math.max(steepest, 0) || Math.abs(x * north - y * east) > radius) return false;
      // The ray is inside the building after an odd number of walls, counted from far behind it.
      const hits = rings.flatMap((ring) =>
        ring.slice(1).flatMap(([bx, by], i) => {
          const [ax, ay] = ring[i];
          const [a, b] = [ax * north - ay * east, bx * north - by * east];
          return a < 0 === b < 0 ? [] : (b * (ax * east + ay * north) - a * (bx * east + by * north)) / (b - a);
        }),
      );
      return hits
        .sort((a, b) => a - b)
        .some((way, i) => i % 2 === 1 && way > 0 && eye + way * slope > bottom && eye + Math.max(hits[i - 1], 0) * slope < top);
    });
  });
}
