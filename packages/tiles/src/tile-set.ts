import { mercatorX, mercatorY, type TileId } from '@alpenglow/projection';

/** The part of TileJSON that says where tiles are. */
export interface TileJson {
  tiles?: string[];
  minzoom?: number;
  maxzoom?: number;
  bounds?: [west: number, south: number, east: number, north: number];
  scheme?: 'xyz' | 'tms';
  tileSize?: number;
  attribution?: string;
}

/** EPSG:3857 uses the equatorial radius. */
const HALF_WORLD_3857 = Math.PI * 6378137;

function bbox3857({ z, x, y }: TileId): string {
  const metres = (tiles: number): number => ((2 * tiles) / 2 ** z - 1) * HALF_WORLD_3857;
  return [metres(x), -metres(y + 1), metres(x + 1), -metres(y)].join();
}

function quadkey({ z, x, y }: TileId): string {
  const digit = (bit: number): number => ((x >> bit) & 1) + 2 * ((y >> bit) & 1);
  return Array.from({ length: z }, (_, level) => digit(z - 1 - level)).join('');
}

/** Which tiles a source has, and their URLs. */
export class TileSet {
  readonly minZoom: number;
  readonly maxZoom: number;
  readonly tileSize: number;
  readonly #templates: string[];
  readonly #json: TileJson;

  constructor(json: TileJson) {
    if (!Array.isArray(json.tiles) || json.tiles.length === 0) {
      throw new Error('it lists no "tiles"');
    }
    this.minZoom = json.minzoom ?? 0;
    this.maxZoom = json.maxzoom ?? 22;
    this.tileSize = json.tileSize ?? 512;
    this.#templates = json.tiles;
    this.#json = json;
  }

  /** Whether a wrapped tile meets the source's bounds. */
  covers({ z, x, y }: TileId): boolean {
    if (!this.#json.bounds) return true;
    const [west, south, east, north] = this.#json.bounds;
    const size = 2 ** z;
    const pastWest = x + 1 > mercatorX(west) * size;
    const beforeEast = x < mercatorX(east) * size;
    const inColumns = west <= east ? pastWest && beforeEast : pastWest || beforeEast;
    const row = (lat: number): number => mercatorY(Math.min(Math.max(lat, -89), 89)) * size;
    return inColumns && y + 1 > row(north) && y < row(south);
  }

  urlOf(id: TileId, pixelRatio = 1): string {
    const { z, x, y } = id;
    const fields: Record<string, () => string | number> = {
      z: () => z,
      x: () => x,
      y: () => (this.#json.scheme === 'tms' ? 2 ** z - 1 - y : y),
      prefix: () => (x % 16).toString(16) + (y % 16).toString(16),
      ratio: () => (pixelRatio > 1 ? '@2x' : ''),
      quadkey: () => quadkey(id),
      'bbox-epsg-3857': () => bbox3857(id),
    };
    return this.#templates[(x + y) % this.#templates.length].replaceAll(
      /{([\w-]+)}/g,
      (field, name: string) => (Object.hasOwn(fields, name) ? String(fields[name]()) : field),
    );
  }
}
