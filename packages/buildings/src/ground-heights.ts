import type { BuildingMesh } from './building-mesh-builder.ts';
import { VERTEX_BYTES } from './mesh-writer.ts';

export type HeightAt = (x: number, y: number) => number;

/** Metres by which a building's uphill side may sink in before the building is lifted. */
const MAX_SINK = 2;

/**
 * A building stands on the ground at its middle, unless that would bury more than 2 m, or half its
 * height, at its highest corner.
 */
export function baseHeight(middle: number, highestCorner: number, height: number): number {
  return Math.max(middle, highestCorner - Math.min(height / 2, MAX_SINK));
}

/** Two numbers per site: its base, and its lowest ground. */
export function siteHeights({ sites, probes }: BuildingMesh, heightAt: HeightAt): Float32Array {
  const heights = new Float32Array((2 * sites.length) / 3);
  for (let site = 0; 3 * site < sites.length; site++) {
    const first = sites[3 * site];
    const height = sites[3 * site + 2] / 100;
    let base = heightAt(probes[2 * first], probes[2 * first + 1]);
    let lowest = base;
    for (let probe = first + 1; probe < sites[3 * site + 1]; probe++) {
      const ground = heightAt(probes[2 * probe], probes[2 * probe + 1]);
      base = baseHeight(base, ground, height);
      lowest = Math.min(lowest, ground);
    }
    heights[2 * site] = base;
    heights[2 * site + 1] = lowest;
  }
  return heights;
}

const MEMO_BITS = 10;

/** Three numbers per vertex: its building's base, the ground under it, and where its foot goes. */
export function groundHeights(
  mesh: BuildingMesh,
  heightAt: HeightAt,
  ofSites: Float32Array = siteHeights(mesh, heightAt),
): Float32Array {
  const { runs } = mesh;
  const words = new Int32Array(mesh.vertices.buffer);
  const heights = new Float32Array((3 * mesh.vertices.length) / VERTEX_BYTES);
  // Five vertices stand on a corner, and follow each other closely.
  const places = new Int32Array(2 ** MEMO_BITS).fill(-1);
  const grounds = new Float32Array(2 ** MEMO_BITS);
  for (let at = 0, vertex = 0; at < runs.length; at += 2) {
    for (const site = runs[at]; vertex < runs[at + 1]; vertex++) {
      const place = words[(vertex * VERTEX_BYTES) / 4];
      const slot = Math.imul(place, 0x9e3779b1) >>> (32 - MEMO_BITS);
      if (places[slot] !== place) grounds[slot] = heightAt(place & 0xffff, place >> 16);
      places[slot] = place;
      heights[3 * vertex] = ofSites[2 * site];
      heights[3 * vertex + 1] = grounds[slot];
      heights[3 * vertex + 2] = Math.min(ofSites[2 * site + 1], grounds[slot]);
    }
  }
  return heights;
}

/** Two numbers per vertex: x and y of the middle of its building. */
export function siteMiddles({ runs, sites, probes, vertices }: BuildingMesh): Float32Array {
  const middles = new Float32Array((2 * vertices.length) / VERTEX_BYTES);
  for (let at = 0, vertex = 0; at < runs.length; at += 2) {
    for (const probe = sites[3 * runs[at]]; vertex < runs[at + 1]; vertex++) {
      middles[2 * vertex] = probes[2 * probe];
      middles[2 * vertex + 1] = probes[2 * probe + 1];
    }
  }
  return middles;
}
