export interface TileId {
  z: number;
  x: number;
  y: number;
}

const RADIANS = Math.PI / 180;

/** Web Mercator (EPSG:3857), scaled to 0..1 with y running south. */
export const mercatorX = (lng: number): number => lng / 360 + 0.5;
export const mercatorY = (lat: number): number =>
  0.5 - Math.asinh(Math.tan(lat * RADIANS)) / (2 * Math.PI);
export const lngAt = (x: number): number => (x - 0.5) * 360;
export const latAt = (y: number): number => Math.atan(Math.sinh((0.5 - y) * 2 * Math.PI)) / RADIANS;
