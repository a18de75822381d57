import type { Point } from '../frame.ts';
import { STEP_X, STEP_Y } from '../terrain/grid.ts';
import { distance } from './lines.ts';
import { inventName } from './names.ts';
import type { Site } from './site.ts';

const LEAST_RELIEF = 1300;
const LEAST_SEPARATION = 2200;

/** Names the summits, highest first, passing over the shoulders of those already named. */
export function addPeaks({ atlas, random, terrain }: Site): void {
  const { relief } = terrain.land;
  const { size, values } = relief;
  const summits: number[] = [];
  for (let node = 0; node < values.length; node++) {
    if (values[node] < LEAST_RELIEF) continue;
    const [column, row] = [node % size, Math.floor(node / size)];
    const isBelow = (step: number, k: number): boolean =>
      values[relief.index(column + step, row + STEP_Y[k])] < values[node];
    if (STEP_X.every(isBelow)) summits.push(node);
  }
  const named = new Map<string, Point>();
  for (const node of summits.sort((a, b) => values[b] - values[a])) {
    const point = relief.position(node);
    if (named.values().some((other) => distance(point, other) < LEAST_SEPARATION)) continue;
    let name;
    do name = inventName(random, 'peak');
    while (named.has(name));
    named.set(name, point);
    const ele = Math.round(terrain.heightAt(...point));
    const rank = Math.ceil(named.size / 15);
    atlas.point('mountain_peak', point, { minZoom: 7, class: 'peak', name, ele, rank });
  }
}
