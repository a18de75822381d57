import { HeightField, decodeDem } from '@alpenglow/elevation';
import { latAt, lngAt, mercatorX, mercatorY } from '@alpenglow/projection';
import { Landscape, packBuildings, positionOf, terrainTiles } from '../src/index.ts';

const METRES_A_DEGREE = (6371008.8 * Math.PI) / 180;

/** Builds things in metres east and north of a place. */
export function worldAt(lng: number, lat: number) {
  const perEast = METRES_A_DEGREE * Math.cos((lat * Math.PI) / 180);
  const at = (east: number, north: number, height = 0) => ({
    lng: lng + east / perEast,
    lat: lat + north / METRES_A_DEGREE,
    height,
  });
  const ring = ([west, south, east, north]: number[]) =>
    [at(west, south), at(east, south), at(east, north), at(west, north)].flatMap((corner) => [
      corner.lng,
      corner.lat,
    ]);

  function dem(id, heightAt) {
    const size = 256;
    const rgba = new Uint8Array(size * size * 4);
    for (let i = 0; i < size * size; i++) {
      const x = (id.x + ((i % size) + 0.5) / size) / 2 ** id.z;
      const y = (id.y + (Math.floor(i / size) + 0.5) / size) / 2 ** id.z;
      const height = heightAt((lngAt(x) - lng) * perEast, (latAt(y) - lat) * METRES_A_DEGREE);
      const code = Math.round((height + 32768) * 256);
      rgba.set([code >> 16, code >> 8, code, 255], 4 * i);
    }
    return { id, dem: decodeDem(rgba, size, 'terrarium') };
  }

  return {
    at,
    /** Boxes are west, south, east and north. */
    building: (box: number[], height: number, { base = 0, holes = [] } = {}) => ({
      rings: [box, ...holes].map(ring),
      height,
      base,
    }),
    tile: (z: number) => ({
      z,
      x: Math.floor(mercatorX(lng) * 2 ** z),
      y: Math.floor(mercatorY(lat) * 2 ** z),
    }),
    /** With just the DEM tiles that `terrainTiles` asks for. */
    landscape: ({ heightAt, suns = [], buildings = [], site, maxZoom = 12 }) => {
      const [x, y] = positionOf({ lng, lat });
      const zooms = { minZoom: 0, maxZoom, tileSize: 256, exaggeration: 1 };
      const ids = heightAt ? terrainTiles(site ?? { x, y, width: 0 }, suns, zooms) : [];
      const field = new HeightField();
      field.setTiles(ids.map((id) => dem(id, heightAt)));
      return new Landscape({ field, buildings: [packBuildings(buildings)] });
    },
  };
}

export const hoursIn = (periods) =>
  periods.reduce((sum, { start, end }) => sum + (end - start) / 3_600_000, 0);
