import type { Point } from '../frame.ts';
import { densify, runsOf } from './lines.ts';
import type { Site } from './site.ts';

const CLASSES = {
  primary: { halfWidth: 6, minZoom: 7 },
  secondary: { halfWidth: 5, minZoom: 9 },
  tertiary: { halfWidth: 4, minZoom: 11 },
  minor: { halfWidth: 3, minZoom: 12 },
  track: { halfWidth: 2, minZoom: 12 },
  rail: { halfWidth: 6, minZoom: 8 },
};

export type WayClass = keyof typeof CLASSES;

/** Adds a road or railway. By default it has a bridge wherever it crosses water or rails. */
export function addWay(
  site: Site,
  course: Point[],
  kind: WayClass,
  name?: string,
  isBridged = (point: Point): boolean => site.crossings.clearance(point) < 6,
): void {
  if (course.length < 2) return;
  const { halfWidth, minZoom } = CLASSES[kind];
  const subclass = kind === 'rail' ? 'rail' : undefined;
  const runs = runsOf(densify(course, 10), isBridged);
  for (const { passes, line } of runs) {
    const brunnel = passes ? 'bridge' : undefined;
    site.atlas.line('transportation', line, { minZoom, class: kind, subclass, brunnel });
  }
  if (name) site.atlas.line('transportation_name', course, { minZoom: 13, class: kind, name });
  site.taken.add(course, halfWidth);
  if (kind !== 'rail') site.frontages.push({ line: course, halfWidth });
}
