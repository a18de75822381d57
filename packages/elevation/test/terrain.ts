import {
  HeightField,
  decodeDem,
  terrainSunlight,
  type ShadeMap,
  type TileId,
} from '../src/index.ts';

export const RADIUS = 6371008.8;
export const radians = (degrees: number) => (degrees * Math.PI) / 180;
export const mercatorY = (lat: number) => 0.5 - Math.asinh(Math.tan(radians(lat))) / (2 * Math.PI);
export const metresPerUnit = (lat: number) => 2 * Math.PI * RADIUS * Math.cos(radians(lat));

export type Terrain = (x: number, y: number) => number;

/** Terrarium pixels. NaN is transparent. */
export function encode(size: number, heightOf: (column: number, row: number) => number) {
  const rgba = new Uint8Array(size * size * 4);
  for (let i = 0; i < size * size; i++) {
    const height = heightOf(i % size, Math.floor(i / size));
    const code = Math.round((height + 32768) * 256);
    rgba.set([code >> 16, code >> 8, code, Number.isNaN(height) ? 0 : 255], i * 4);
  }
  return rgba;
}

export function makeTile(id: TileId, terrain: Terrain, size = 64) {
  const at = (tile: number, pixel: number) => (tile + (pixel + 0.5) / size) / 2 ** id.z;
  const rgba = encode(size, (column, row) => terrain(at(id.x, column), at(id.y, row)));
  return { id, dem: decodeDem(rgba, size, 'terrarium') };
}

export function makeField(ids: TileId[], terrain: Terrain, size = 64) {
  const field = new HeightField();
  field.setTiles(ids.map((id) => makeTile(id, terrain, size)));
  return field;
}

export const tileOf = (z: number, x: number, y: number) => ({
  z,
  x: Math.floor(x * 2 ** z),
  y: Math.floor(y * 2 ** z),
});

export const around = ({ z, x, y }: TileId) =>
  [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ z, x: x + dx, y: y + dy })));

/** Ridges and valleys from 5 km down to 300 m across, at middle latitudes. */
export function mountains(x: number, y: number) {
  let height = 1500;
  for (let octave = 0; octave < 5; octave++) {
    const [c, s] = [Math.cos(octave * 2.1 + 0.4), Math.sin(octave * 2.1 + 0.4)];
    const k = 30000 * 2.03 ** octave;
    height += (600 / 2.2 ** octave) * Math.sin(k * (c * x + s * y) + Math.sin(k * (c * y - s * x)));
  }
  return height;
}

/** A bilinear fetch, as a GPU makes it, at a Mercator position on tile `id`. */
export function texelAt({ size, texels }: ShadeMap, id: TileId, x: number, y: number) {
  const values = new Float16Array(texels.buffer);
  const u = (x * 2 ** id.z - id.x) * (size - 2) + 0.5;
  const v = (y * 2 ** id.z - id.y) * (size - 2) + 0.5;
  const [a, b] = [u % 1, v % 1];
  return [0, 1, 2, 3].map((channel) => {
    const at = (Math.floor(v) * size + Math.floor(u)) * 4 + channel;
    const row = (i: number) => values[i] * (1 - a) + values[i + 4] * a;
    return row(at) * (1 - b) + row(at + size * 4) * b;
  });
}

export function groundSunlight({ size, texels }: ShadeMap) {
  const values = new Float16Array(texels.buffer);
  return Array.from({ length: size * size }, (_, i) => terrainSunlight(values.subarray(i * 4), 0));
}
