import { RADIANS } from './math.ts';

export function daysSince2000(date: Date): number {
  return (date.getTime() - Date.UTC(2000, 0, 1, 12)) / 86_400_000;
}

/**
 * The column-major 3×3 matrix that turns a star's equatorial direction (z to the north celestial
 * pole, x to the March equinox) into east, north and up at a place.
 */
export function starFrame(date: Date | undefined, lng: number, lat: number): number[] {
  // Greenwich mean sidereal time: Meeus, Astronomical Algorithms, formula 12.4.
  const days = date ? daysSince2000(date) : 0;
  const turn = (280.46061837 + 360.98564736629 * days + lng) * RADIANS;
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  const [pole, level] = [Math.sin(lat * RADIANS), Math.cos(lat * RADIANS)];
  return [-sin, -pole * cos, level * cos, cos, -pole * sin, level * sin, 0, level, pole];
}
