import type { Position } from 'geojson';

/**
 * A ring on the sphere, as one on the plane: it runs on past the antimeridian, and one that circles
 * the south pole is closed along the map's edge.
 */
export function flattenRing(ring: Position[]): Position[] {
  let last = ring[0][0];
  const flat = ring.map(([lng, lat]) => [(last = lng + 360 * Math.round((last - lng) / 360)), lat]);
  const [first] = flat;
  return Math.abs(last - first[0]) < 180 ? flat : [...flat, [last, -90], [first[0], -90], first];
}
