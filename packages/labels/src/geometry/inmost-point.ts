import type { Part, Ring } from '@alpenglow/tiles';
import { lengthOf, type Vec2 } from './box.ts';

/** To the nearest edge; negative outside. */
function depthAt(rings: readonly Ring[], x: number, y: number): number {
  let sign = -1;
  let nearest = Infinity;
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const toX = x - ring[i];
      const toY = y - ring[i + 1];
      const dx = ring[j] - ring[i];
      const dy = ring[j + 1] - ring[i + 1];
      if (toY < 0 !== toY < dy && toX < (dx * toY) / dy) sign = -sign;
      const share = Math.min(Math.max((toX * dx + toY * dy) / (dx * dx + dy * dy) || 0, 0), 1);
      nearest = Math.min(nearest, lengthOf(toX - dx * share, toY - dy * share));
    }
  }
  return sign * nearest;
}

function centroidOf(ring: Ring): Vec2 {
  let [x, y, weight] = [0, 0, 0];
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    const cross = ring[i] * ring[j + 1] - ring[j] * ring[i + 1];
    x += (ring[i] + ring[j]) * cross;
    y += (ring[i + 1] + ring[j + 1]) * cross;
    weight += 3 * cross;
  }
  return [x / weight, y / weight];
}

/**
 * The point of a polygon that is furthest from its edges, to within `precision`, by quartering the
 * squares that could hold it (Garcia-Castellanos and Lombardo 2007). The centroid wins a near tie.
 */
export function inmostPoint({ rings, minX, minY, maxX, maxY }: Part, precision: number): Vec2 {
  const centroid = centroidOf(rings[0]);
  const centroidDepth = depthAt(rings, ...centroid);
  let [best, bestDepth] = [centroid, centroidDepth];
  const side = Math.min(maxX - minX, maxY - minY);
  let half = side / 2;
  let centres: Vec2[] = [];
  for (let x = minX; x < maxX; x += side) {
    for (let y = minY; y < maxY; y += side) centres.push([x + half, y + half]);
  }
  for (; centres.length > 0; half /= 2) {
    const depths = centres.map((centre) => {
      const depth = depthAt(rings, ...centre);
      if (depth > bestDepth) [best, bestDepth] = [centre, depth];
      return depth;
    });
    centres = centres
      .filter((_, i) => depths[i] + half * Math.SQRT2 > bestDepth + precision)
      .flatMap(([x, y]) =>
        [0, 1, 2, 3].map((i): Vec2 => [x + ((i & 1) - 0.5) * half, y + ((i >> 1) - 0.5) * half]),
      );
  }
  return centroidDepth > 0 && bestDepth - centroidDepth <= precision ? centroid : best;
}
