import { HeightField, decodeDem, shadeTile } from '@alpenglow/elevation';
import type { Dem, DemEncoding, DemTile, ShadeMap, Sun, TileId } from '@alpenglow/elevation';
import { tileKey } from '@alpenglow/projection';
import { readPixels } from '../read-pixels.ts';
import type { ContourRequest } from './contour-tile.ts';
import type { SunlightRequest } from './sunlight.ts';

export interface ShadeRequest {
  owner: number;
  /** Every tile of the height field. Those that the last request held come without their data. */
  tiles: { id: TileId; dem?: Dem }[];
  targets: TileId[];
  sun: Sun;
  exaggeration: number;
}

const terrains = new Map<number, { field: HeightField; tiles: Map<number, DemTile> }>();

export const terrainTasks = {
  async decodeDem(request: {
    image: ArrayBuffer | ImageBitmap;
    encoding: DemEncoding;
  }): Promise<Dem> {
    const { width, height, data } = await readPixels(request.image);
    if (width !== height) throw new Error(`a DEM tile must be square, not ${width} × ${height}`);
    return decodeDem(data, width, request.encoding);
  },

  shade({ owner, tiles, targets, sun, exaggeration }: ShadeRequest): ShadeMap[] {
    const last = terrains.get(owner);
    const members = tiles.map(({ id, dem }) => (dem ? { id, dem } : last!.tiles.get(tileKey(id))!));
    const field = last?.field ?? new HeightField();
    field.setTiles(members);
    terrains.set(owner, { field, tiles: new Map(members.map((tile) => [tileKey(tile.id), tile])) });
    return targets.map((id) => shadeTile(field, id, sun, exaggeration));
  },

  async sunlight(request: SunlightRequest): Promise<unknown> {
    return (await import('./sunlight.ts')).serve(request);
  },

  async contours(request: ContourRequest): Promise<Uint8Array> {
    return (await import('./contour-tile.ts')).contourTile(request);
  },

  releaseTerrain({ owner }: { owner: number }): void {
    terrains.delete(owner);
  },
};
