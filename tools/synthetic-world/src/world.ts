import { demPixels } from './dem-pixels.ts';
import type { Entry } from './features/atlas.ts';
import { survey } from './features/survey.ts';
import { eastAt, fromLngLat, northAt } from './frame.ts';
import type { TileId } from './mercator.ts';
import { Terrain } from './terrain/terrain.ts';
import { DEM_TILE_SIZE, VECTOR_MAX_ZOOM } from './tile-sets.ts';
import { traceCover } from './trace-cover.ts';
import { encodeSlices, slicer } from './vector-tiles.ts';

export interface World {
  /** Metres above sea level. */
  heightAt(lng: number, lat: number): number;
  /** Everything in the vector tiles but the natural land cover, as GeoJSON. */
  readonly entries: readonly Entry[];
  /** The RGBA of a 512 px Terrarium tile. */
  demPixels(id: TileId): Uint8Array<ArrayBuffer>;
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
    demPixels: (id) => demPixels(heightAt, id, DEM_TILE_SIZE, 'terrarium'),
    vectorTile: (id) =>
      encodeSlices([
        ...slicers.filter(({ minZoom }) => id.z >= minZoom).map(({ slice }) => slice(id)),
        { layer: 'landcover', features: traceCover(terrain, id) },
      ]),
  };
}
