import type { BuildingMesh } from './building-mesh-builder.ts';

/** Metres by which a building's uphill side may sink in before the building is lifted. */
const MAX_SINK = 2;

/**
 * A building stands on the ground at its middle, unless that would bury more than 2 m, or half its
 * height, at its highest corner.
 */
export function baseHeight(middle: number, highestCorner: number, height: number): number {
  return Math.max(middle, highestCorner - Math.min(height / 2, MAX_SINK));
}

/** Two numbers per vertex: its building's base height, and the ground under it. */
export function groundHeights(
  mesh: Pick<BuildingMesh, 'corners' | 'vertexCorners' | 'footprints'>,
  heightAt: (x: number, y: number) => number,
): Float32Array {
  const { corners, vertexCorners, footprints } = mesh;
  const ground = new Float32Array(corners.length / 2);
  for (let i = 0; i < ground.length; i++) ground[i] = heightAt(corners[2 * i], corners[2 * i + 1]);

  const heights = new Float32Array(2 * vertexCorners.length);
  for (let at = 0, vertex = 0; at < footprints.length; at += 4) {
    const height = footprints[at + 3] / 100;
    let base = ground[footprints[at]];
    for (let i = footprints[at] + 1; i < footprints[at + 1]; i++) {
      base = baseHeight(base, ground[i], height);
    }
    for (; vertex < footprints[at + 2]; vertex++) {
      heights[2 * vertex] = base;
      heights[2 * vertex + 1] = ground[vertexCorners[vertex]];
    }
  }
  return heights;
}
