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

/** Smaller tiles would take thousands of requests to fill a screen. */
const SMALLEST_TILE = 16;
const DEEPEST_ZOOM = 25;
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
    const { tiles, minzoom = 0, maxzoom = 22, tileSize = 512, bounds } = json;
    if (
      !Array.isArray(tiles) ||
      tiles.length === 0 ||
      tiles.some((url) => typeof url !== 'string')
    ) {
      throw new Error('it lists no "tiles"');
    }
    if (!(minzoom >= 0 && maxzoom >= 0))
      throw new Error('its "minzoom" or "maxzoom" is not a zoom');
    if (!(tileSize >= SMALLEST_TILE)) throw new Error(`its "tileSize" is under ${SMALLEST_TILE}`);
    if (bounds && !(Array.isArray(bounds) && bounds.length === 4)) {
      throw new Error('its "bounds" are not four numbers');
    }
    this.minZoom = Math.ceil(minzoom);
    this.maxZoom = Math.min(Math.floor(maxzoom), DEEPEST_ZOOM);
    this.tileSize = tileSize;
    this.#templates = tiles;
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
