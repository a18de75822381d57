import { RADIANS } from './math.ts';
import { daysSince2000, starFrame } from './star-frame.ts';
import type { Sun } from './sun-position.ts';

// The Astronomical Almanac's low-precision series: amplitude, phase and rate a century, in degrees.
// suncalc's is finer, but its tables would be in the first download of every map.
const LONGITUDE = [
  [6.29, 135, 477198.87],
  [-1.27, 259.3, -413335.36],
  [0.66, 235.7, 890534.22],
  [0.21, 269.9, 954397.74],
  [-0.19, 357.5, 35999.05],
  [-0.11, 186.5, 966404.03],
];
const LATITUDE = [
  [5.13, 93.3, 483202.02],
  [0.28, 228.2, 960400.89],
  [-0.28, 318.3, 6003.15],
  [-0.17, 217.6, -407332.21],
];
const OBLIQUITY = 23.44;
const EARTH_RADII_AWAY = 60.3;

const sin = (degrees: number): number => Math.sin(degrees * RADIANS);
const cos = (degrees: number): number => Math.cos(degrees * RADIANS);

/** Where the moon stands, within 0.5°, with parallax and without refraction. */
export function moonPosition(date: Date, lng: number, lat: number): Sun {
  const centuries = daysSince2000(date) / 36525;
  const sum = (terms: number[][]): number =>
    terms.reduce((total, [size, phase, rate]) => total + size * sin(phase + rate * centuries), 0);
  const longitude = 218.32 + 481267.881 * centuries + sum(LONGITUDE);
  const latitude = sum(LATITUDE);
  const [along, over] = [cos(latitude) * sin(longitude), sin(latitude)];
  const x = cos(latitude) * cos(longitude);
  const y = along * cos(OBLIQUITY) - over * sin(OBLIQUITY);
  const z = along * sin(OBLIQUITY) + over * cos(OBLIQUITY);
  const m = starFrame(date, lng, lat);
  const [east, north, up] = [0, 1, 2].map((i) => m[i] * x + m[3 + i] * y + m[6 + i] * z);
  return {
    azimuth: (Math.atan2(east, north) / RADIANS + 360) % 360,
    altitude: Math.atan2(up - 1 / EARTH_RADII_AWAY, Math.hypot(east, north)) / RADIANS,
  };
}
