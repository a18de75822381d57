import { StyleLayer } from '@alpenglow/style';
import { TileFeature } from '../src/index.ts';

export const ROOT_TILE = { z: 0, x: 0, y: 0 };

export const featureOf = (type: 1 | 2 | 3, rings: number[][], properties = {}, id?: number) =>
  new TileFeature({ type, properties, id }, () => rings);

export const layerOf = (fields: object) =>
  new StyleLayer({ id: 'layer', type: 'fill', source: 'source', ...fields });

export const square = (min: number, max: number) => [min, min, max, min, max, max, min, max];

export const pairsOf = (flat: ArrayLike<number>) =>
  Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);

export function distanceToLine([x, y]: number[], line: number[]) {
  const points = pairsOf(line);
  const distances = points.map(([ax, ay], i) => {
    const [bx, by] = points[i + 1] ?? points[i];
    const [dx, dy] = [bx - ax, by - ay];
    const t = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    return Math.hypot(x - ax - t * dx, y - ay - t * dy);
  });
  return Math.min(...distances);
}

/** Lets every settled promise run its callbacks. */
export const settle = () => new Promise((resolve) => setTimeout(resolve));
