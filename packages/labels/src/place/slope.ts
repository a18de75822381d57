import { WORLD_PIXELS } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { Surroundings } from './sight.ts';
import type { Site } from './site.ts';

/** Tile units either side of an anchor over which the slope is taken, at least. */
const LEAST_REACH = 128;

/**
 * Unexaggerated metres that a line rises in a Mercator unit. A label lies on one even slope, since
 * following every bump of the ground would shake its letters apart.
 */
export function slopeOf({ anchor, design }: Site, { terrain }: Surroundings): number {
  const { line, distance, home } = anchor;
  if (!terrain || !line || !home.rules.standsOnGround) return 0;
  const pixels = design.length * (design.choices[0]?.[0].text.scale ?? 0);
  const reach = Math.max((pixels * EXTENT) / WORLD_PIXELS / 2, LEAST_REACH);
  const ends = [Math.max(distance! - reach, 0), Math.min(distance! + reach, line.length)];
  const size = 2 ** -home.id.z;
  const [from, to] = ends.map((end) => {
    const [x, y] = line.at(end);
    return terrain.heightAt((home.id.x + x / EXTENT) * size, (home.id.y + y / EXTENT) * size);
  });
  return ((to - from) * EXTENT) / ((ends[1] - ends[0]) * size);
}
