import { DEGREE, metresPerWorld } from './earth.ts';
import type { HeightField } from './height-field.ts';
import { HIGH, blockOffset } from './pyramid.ts';

/** Looks for high ground along a line. Distances are true metres, and heights are exaggerated. */
export interface Lookout {
  /** Ground no higher than this, between two distances, is of no interest. */
  threshold(near: number, far: number): number;
  /** Takes the ground that may be of interest, from near to far. */
  see(distance: number, height: number): void;
  /** Takes the ground at the walk's hint, first. A good guess lets the walk skip most blocks. */
  guess?(distance: number, height: number): void;
}

export interface Walk {
  /** The start, in Mercator. */
  x: number;
  y: number;
  azimuth: number;
  exaggeration: number;
  /** Unexaggerated height of the field's highest point. */
  summit: number;
  /** Where the walk along a neighbouring line found its best ground, in metres. */
  hint?: number;
}

/** No two points on earth see each other from further apart than this, in metres. */
const SIGHT = 700_000;
/** A step over a border, in Mercator units: 0.04 mm. */
const NUDGE = 1e-12;

/**
 * Follows a line of constant azimuth until it is above all terrain. It steps over every pyramid
 * block that is under the lookout's threshold, and reads the rest at each row or column of pixels,
 * so that a sharp ridge is as high from far as from near.
 */
export function walkTerrain(field: HeightField, walk: Walk, lookout: Lookout): void {
  const { x, y, exaggeration } = walk;
  const east = Math.sin(walk.azimuth * DEGREE);
  const south = -Math.cos(walk.azimuth * DEGREE);
  const byColumns = Math.abs(east) > Math.abs(south);
  const heading = byColumns ? east : south;
  // Mercator's scale changes along the line at a nearly steady relative rate, so the distance is
  // the integral of an exponential: here, the start of its series.
  const metres = metresPerWorld(y);
  const rate = 2 * Math.PI * Math.tanh(Math.PI * (1 - 2 * y)) * south;
  const distanceAt = (t: number): number => metres * t * (1 + rate * t * (0.5 + (rate * t) / 6));

  if (walk.hint) {
    const rough = walk.hint / metres;
    const at = (rough * walk.hint) / distanceAt(rough);
    lookout.guess?.(distanceAt(at), field.heightAt(x + east * at, y + south * at) * exaggeration);
  }

  let t = NUDGE;
  let level = Infinity;
  while (t < 1) {
    const distance = distanceAt(t);
    if (distance > SIGHT || lookout.threshold(distance, SIGHT) >= walk.summit * exaggeration)
      return;
    const atY = y + south * t;
    if (!(atY >= 0 && atY < 1)) return;
    const startX = x - Math.floor(x + east * t);
    const { member, x0, y0, x1, y1 } = field.regionAt(startX + east * t, atY);
    const regionEnd = Math.max(t, Math.min(exit(startX, east, x0, x1), exit(y, south, y0, y1)));
    if (!member) {
      t = regionEnd + NUDGE;
      continue;
    }
    const { id, depth, pyramid, scale } = member;
    const start = (byColumns ? startX : y) * scale * Math.sign(heading) - 0.5;
    const speed = scale * Math.abs(heading);
    level = Math.min(level, depth);
    while (t <= regionEnd) {
      const count = 1 << (id.z + level);
      const column = Math.floor((startX + east * t) * count);
      const row = Math.floor((y + south * t) * count);
      const blockEnd = Math.min(
        exit(startX, east, column / count, (column + 1) / count),
        exit(y, south, row / count, (row + 1) / count),
      );
      const end = Math.max(t, Math.min(blockEnd, regionEnd));
      const mask = (1 << level) - 1;
      const high = pyramid[blockOffset(level, column & mask, row & mask) + HIGH] * exaggeration;
      if (high <= lookout.threshold(distanceAt(t), distanceAt(end))) {
        if (level > 0) level--;
      } else if (level < depth) {
        level++;
        continue;
      } else {
        const last = start + (end + NUDGE) * speed;
        for (let pixel = Math.ceil(start + t * speed); pixel < last; pixel++) {
          const at = (pixel - start) / speed;
          const height = member.heightAt(startX + east * at, y + south * at);
          lookout.see(distanceAt(at), height * exaggeration);
        }
      }
      t = end + NUDGE;
    }
  }
}

/** When a moving coordinate leaves an interval. */
function exit(start: number, speed: number, low: number, high: number): number {
  // The sine of a cardinal azimuth is not quite 0.
  return Math.abs(speed) < 1e-9 ? Infinity : ((speed > 0 ? high : low) - start) / speed;
}
