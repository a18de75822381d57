import { encodeDem } from './encode-dem.ts';
import type { Entry } from './features/atlas.ts';
import { survey } from './features/survey.ts';
import { eastAt, fromLngLat, northAt } from './frame.ts';
import { samplePixels } from './dem-tile.ts';
import type { TileId } from './mercator.ts';
import { Terrain } from './terrain/terrain.ts';
import { traceCover } from './trace-cover.ts';
import { encodeSlices, slicer } from './vector-tiles.ts';

export const DEM_TILE_SIZE = 512;
export const DEM_MAX_ZOOM = 12;
export const VECTOR_MAX_ZOOM = 14;

export interface World {
  /** Metres above sea level. */
  heightAt(lng: number, lat: number): number;
  /** Everything in the vector tiles but the natural land cover, as GeoJSON. */
  readonly entries: readonly Entry[];
  /** A 512 px Terrarium PNG. */
  demTile(id: TileId): Buffer;
  /** An uncompressed OpenMapTiles-schema tile, or `undefined` where there is nothing. */
  vectorTile(id: TileId): Uint8Array | undefined;
}

/** Erodes and settles a valley. The same seed gives the same bytes. */
export function createWorld({ seed = 1 }: { seed?: number } = {}): World {
  if (!Number.isInteger(seed)) throw new TypeError(`The seed must be an integer, not ${seed}`);
  const terrain = new Terrain(seed);
  const entries = survey(terrain, seed);
  const groups = Map.groupBy(entries, ({ layer, minZoom }) => `${layer} ${minZoom}`);
  const slicers = [...groups.values()].map((group) => {
    const [{ layer, minZoom }] = group;
    const features = group.map(({ feature }) => feature);
    const slice = slicer(layer, { type: 'FeatureCollection', features }, VECTOR_MAX_ZOOM);
    return { minZoom, slice };
  });
  const heightAt = (x: number, y: number): number => terrain.heightAt(eastAt(x), northAt(y));

  return {
    entries,
    heightAt: (lng, lat) => terrain.heightAt(...fromLngLat(lng, lat)),
    demTile: (id) => encodeDem(samplePixels(heightAt, id, DEM_TILE_SIZE), 'terrarium'),
    vectorTile: (id) =>
      encodeSlices([
        ...slicers.filter(({ minZoom }) => id.z >= minZoom).map(({ slice }) => slice(id)),
        { layer: 'landcover', features: traceCover(terrain, id) },
      ]),
  };
}
