import * as fc from 'fast-check';
import { Surface, mercatorY, type Vec3 } from '../src/index.ts';
import { between } from './arbitraries.ts';

/** A tile of zoom `z` at up to 85°, a place in it, and that place's position from its middle. */
export const tilePoints = (z: number) =>
  fc
    .tuple(between(-85, 85), between(0, 1), between(0, 1), between(-400, 9000))
    .map(([lat, u, v, height]) => {
      const count = 2 ** z;
      const id = { z, x: count >> 1, y: Math.floor(mercatorY(lat) * count) };
      const middle = { x: (id.x + 0.5) / count, y: (id.y + 0.5) / count, curvature: 1 };
      const point: Vec3 = [0, 0, 0];
      new Surface(middle).place(point, (id.x + u) / count, (id.y + v) / count, height);
      return { id, uv: [u, v], point };
    });

/** Of a tile of 1024 texels. */
export const texelsBetween = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  1024 * Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
