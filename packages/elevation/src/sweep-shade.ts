import { DEGREE, type Sun } from './earth.ts';
import type { HeightField } from './height-field.ts';
import { mix } from './raster.ts';
import { SunLine } from './sun-line.ts';
import { walkTerrain } from './walk-terrain.ts';

/** The pixels under a shade map's texels, and one more all round. */
export interface Ground {
  width: number;
  /** Unexaggerated. */
  heights: Float32Array;
  exaggeration: number;
  /** Metres across a pixel, by row. */
  spacing: Float64Array;
  /** The first pixel's centre, in pixels from the world's corner. */
  left: number;
  top: number;
  /** Pixels in one Mercator unit. */
  scale: number;
}

/**
 * Fills the last two channels. Sweeps parallel lines away from the sun, a pixel apart, and gives
 * each texel a blend of the two that pass it. Lines never mix, so a long shadow does not diffuse.
 */
export function sweepShade(
  texels: Float16Array,
  ground: Ground,
  { field, sun: { azimuth, altitude } }: { field: HeightField; sun: Sun },
): void {
  const { width, exaggeration } = ground;
  const size = width - 2;
  const lines = new ShearedLines(ground, azimuth);
  const { wholes } = lines;
  const line = new SunLine(altitude, width);
  const summit = field.range({ z: 0, x: 0, y: 0 })[1];
  const lastOrigin = size - Math.min(wholes[0], wholes[size]);
  let hint = 0;
  for (let origin = -Math.max(wholes[0], wholes[size]) | 0; origin <= lastOrigin; origin++) {
    const [x, y] = lines.select(origin);
    lines.read(line);
    line.start(lines.first);
    walkTerrain(field, { x, y, azimuth, exaggeration, summit, hint }, line);
    hint = line.casterDistance;
    line.sweep(lines.first, lines.end);
    lines.write(line, texels);
  }
}

/**
 * Where the lines lie on the pixels. "Along" is the pixel axis nearer to the light's direction: a
 * line has a point on each pixel along, from one before the texels. "Across" is the other axis.
 */
class ShearedLines {
  /** By point: how far across it is from its line's origin, in whole pixels and a share of one. */
  readonly wholes: Int32Array;
  readonly #shares: Float64Array;
  readonly #alongs: Int32Array;
  /** The selected line's points that are on the ground. */
  first = 0;
  end = 0;
  #origin = 0;
  readonly #ground: Ground;
  readonly #alongX: boolean;
  /** Pixels from one point to the next. */
  readonly #stretch: number;
  /** The results on the line before. */
  readonly #depths: Float64Array;
  readonly #sharpnesses: Float64Array;

  constructor(ground: Ground, azimuth: number) {
    const { width, left, top } = ground;
    const east = -Math.sin(azimuth * DEGREE);
    const south = Math.cos(azimuth * DEGREE);
    const alongX = Math.abs(east) > Math.abs(south);
    const shear = alongX ? south / east : east / south;
    const isForward = (alongX ? east : south) > 0;
    // Lines are laid from the world's corner, so that they carry on into the next tile.
    const phase = ((alongX ? left : top) * shear) % 1;
    this.#alongs = new Int32Array(width - 1).map((_, n) => (isForward ? n : width - 1 - n));
    const offsets = Float64Array.from(this.#alongs, (along) => phase + along * shear);
    this.wholes = Int32Array.from(offsets, Math.floor);
    this.#shares = offsets.map((offset, n) => offset - this.wholes[n]);
    this.#ground = ground;
    this.#alongX = alongX;
    this.#stretch = Math.hypot(1, shear);
    this.#depths = new Float64Array(width);
    this.#sharpnesses = new Float64Array(width);
  }

  /** Picks a line, and returns the Mercator position of its first point. */
  select(origin: number): [number, number] {
    const { width, left, top, scale } = this.#ground;
    const isOff = (n: number): boolean => (origin + this.wholes[n]) >>> 0 > width - 2;
    let [first, end] = [0, width - 1];
    while (first < end - 1 && isOff(first)) first++;
    while (end > first && isOff(end - 1)) end--;
    this.first = first;
    this.end = end;
    this.#origin = origin;
    const along = this.#alongs[first];
    const across = origin + this.wholes[first] + this.#shares[first];
    const [column, row] = this.#alongX ? [along, across] : [across, along];
    return [(left + column) / scale, (top + row) / scale];
  }

  read({ heights: out, steps }: SunLine): void {
    const { width, heights, exaggeration, spacing } = this.#ground;
    const { wholes, end } = this;
    const shares = this.#shares;
    const alongs = this.#alongs;
    const alongX = this.#alongX;
    const stretch = this.#stretch;
    const origin = this.#origin;
    const next = alongX ? width : 1;
    for (let n = this.first; n < end; n++) {
      const across = origin + wholes[n];
      const row = alongX ? across : alongs[n];
      const at = row * width + (alongX ? alongs[n] : across);
      out[n] = mix(heights[at], heights[at + next], shares[n]) * exaggeration;
      steps[n] = spacing[row] * stretch;
    }
  }

  /** Writes the texels between the selected line and the one before. */
  write({ depths, sharpnesses }: SunLine, texels: Float16Array): void {
    const size = this.#ground.width - 2;
    const { wholes, end } = this;
    const shares = this.#shares;
    const alongs = this.#alongs;
    const origin = this.#origin;
    const lastDepths = this.#depths;
    const lastSharpnesses = this.#sharpnesses;
    const alongStride = this.#alongX ? 4 : 4 * size;
    const acrossStride = this.#alongX ? 4 * size : 4;
    for (let n = Math.max(this.first, 1); n < end; n++) {
      const across = origin + wholes[n];
      if (across === 0) continue;
      const at = (alongs[n] - 1) * alongStride + (across - 1) * acrossStride;
      texels[at + 2] = mix(depths[n], lastDepths[n], shares[n]);
      texels[at + 3] = mix(sharpnesses[n], lastSharpnesses[n], shares[n]);
    }
    lastDepths.set(depths);
    lastSharpnesses.set(sharpnesses);
  }
}
