import { EXTENT, signedArea } from '../features/tile-feature.ts';
import { clipLine, clipRing } from './clip.ts';
import type { GroundBuffer } from './ground-buffer.ts';
import { meshFill } from './mesh-fill.ts';
import { simplify } from './simplify.ts';

/** Tile units by which a shape may be simplified for each pixel of its kernel's radius. */
const TOLERANCE = 0.5;

/**
 * What a heatmap's ground vertex has in place of a side. An edge takes density from the inside of
 * its polygon and gives it to the outside. The vertex's distance is its segment's length, and its
 * shift says which end it is at and on which side.
 */
export const HEAT_KERNEL = { inside: -1, area: 0, outside: 1, line: 2 } as const;

/** Adds the kernel of a segment on its right (`side` 1) or its left (-1). */
function addHalf(buffer: GroundBuffer, ends: number[], side: number, kind: number): void {
  const length = Math.hypot(ends[2] - ends[0], ends[3] - ends[1]);
  if (length === 0) return;
  const [x, y] = [(ends[2] - ends[0]) / length, (ends[3] - ends[1]) / length];
  const corner = (end: number, along: number, across: number): number => {
    const [penX, penY] = ends.slice(2 * end);
    Object.assign(buffer.pen, { x: penX, y: penY, distance: length, shiftX: end, shiftY: across });
    return buffer.vertex(x * along - y * across, y * along + x * across, kind, along);
  };
  // The segment is an edge of this fan, so a polygon's inside and its kernels split pixels alike.
  const hub = corner(0, -1, side);
  const rim = [corner(0, -1, 0), corner(0, 0, 0), corner(1, 0, 0), corner(1, 1, 0)];
  rim.push(corner(1, 1, side));
  for (let i = 1; i < rim.length; i++) buffer.triangle(hub, rim[i - 1], rim[i]);
}

/** Each tile spreads the part of a line that lies in it, and a shared border belongs to one. */
function meshHeatLine(buffer: GroundBuffer, line: number[]): void {
  for (const { points } of clipLine(line, 0, EXTENT - 1e-3)) {
    for (let i = 2; i < points.length; i += 2) {
      for (const side of [-1, 1])
        addHalf(buffer, points.slice(i - 2, i + 2), side, HEAT_KERNEL.line);
    }
  }
}

/** Where a tile's border cuts a polygon, the edges that the two tiles get there cancel. */
function meshHeatArea(buffer: GroundBuffer, polygon: number[][]): void {
  const rings = polygon
    .map((ring) => clipRing(ring, 0, EXTENT).map(Math.round))
    .filter((ring, index) => index === 0 || ring.length >= 6);
  meshFill(buffer, rings);
  for (const [index, ring] of rings.entries()) {
    const inwards = signedArea(ring) > 0 === (index === 0) ? 1 : -1;
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const ends = [ring[j], ring[j + 1], ring[i], ring[i + 1]];
      addHalf(buffer, ends, inwards, HEAT_KERNEL.inside);
      addHalf(buffer, ends, -inwards, HEAT_KERNEL.outside);
    }
  }
}

/** Adds the kernels of a polygon's area, or of each ring as a line. */
export function meshHeat(
  buffer: GroundBuffer,
  rings: number[][],
  { radius, isArea }: { radius: number; isArea: boolean },
): void {
  const simple = rings.map((ring) => simplify(ring, radius * TOLERANCE));
  if (isArea) meshHeatArea(buffer, simple);
  else for (const ring of simple) meshHeatLine(buffer, ring);
}
