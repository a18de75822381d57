import { mix } from './math.ts';
import { createRandom } from './random.ts';

/** About -1..1, with features one unit wide. It repeats after `period`, a power of two. */
export type Noise = (x: number, y: number, period?: number) => number;

const SIZE = 256;
const fade = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);

/** Gradient noise (Perlin 2002, "Improving noise"). */
export function createNoise(seed: number): Noise {
  const random = createRandom(seed);
  const gradients = new Float32Array(2 * SIZE * SIZE);
  for (let i = 0; i < gradients.length; i += 2) {
    const angle = random.between(0, 2 * Math.PI);
    gradients[i] = 1.6 * Math.cos(angle);
    gradients[i + 1] = 1.6 * Math.sin(angle);
  }
  const corner = (node: number, dx: number, dy: number): number =>
    gradients[2 * node] * dx + gradients[2 * node + 1] * dy;

  return (x, y, period = SIZE) => {
    const column = Math.floor(x);
    const row = Math.floor(y);
    const u = x - column;
    const v = y - row;
    const west = column & (period - 1);
    const east = (column + 1) & (period - 1);
    const south = (row & (period - 1)) * SIZE;
    const north = ((row + 1) & (period - 1)) * SIZE;
    const across = fade(u);
    return mix(
      mix(corner(south + west, u, v), corner(south + east, u - 1, v), across),
      mix(corner(north + west, u, v - 1), corner(north + east, u - 1, v - 1), across),
      fade(v),
    );
  };
}
