import { along, type Vec3 } from '@alpenglow/projection';
import { POLYGON, type Part } from '@alpenglow/tiles';
import type { HitTest, Trial } from './hit-test.ts';
import { boxOf, overlaps, ringOf } from './plane.ts';
import type { Probe } from './probe.ts';

/** What is in front of the near plane. */
function inFront(ring: Vec3[], near: number): Vec3[] {
  if (ring.every((point) => point[2] >= near)) return ring;
  const kept = ring.slice(1).flatMap((to, index) => {
    const from = ring[index];
    const share = (near - from[2]) / (to[2] - from[2]);
    const crossing = share > 0 && share < 1 ? [along(from, along(to, from, -1), share)] : [];
    return to[2] >= near ? [...crossing, to] : crossing;
  });
  return kept.concat(kept.slice(0, 1));
}

/** The depth at which the ray through a pixel meets the plane of a ring, by Newell's normal. */
function depthAt(ring: Vec3[], x: number, y: number): number {
  const normal: Vec3 = [0, 0, 0];
  for (let i = 1; i < ring.length; i++) {
    const [a, b] = [ring[i - 1], ring[i]];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      normal[axis] += (a[u] - b[u]) * (a[v] + b[v]);
    }
  }
  const [first] = ring;
  const offset = normal[0] * first[0] + normal[1] * first[1] + normal[2] * first[2];
  return offset / (normal[0] * x + normal[1] * y + normal[2]);
}

function faceDepth(face: Vec3[][], { screen, view }: Probe): number {
  const rings = face.map((ring) => inFront(ring, view.near));
  const drawn = rings.map((ring) => ring.flatMap(([x, y, depth]) => [x / depth, y / depth]));
  if (drawn[0].length === 0 || !overlaps(screen, drawn)) return Infinity;
  if (screen.length === 2) return depthAt(rings[0], screen[0], screen[1]) || Infinity;
  return rings[0].reduce((least, point) => Math.min(least, point[2]), Infinity);
}

function partDepth(
  part: Part,
  base: number,
  top: number,
  { probe, layer, toWorld }: Trial,
): number {
  const places = part.rings.map((ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => toWorld(ring[2 * i], ring[2 * i + 1])),
  );
  const grounds = places.map((ring) => ring.map(([x, y]) => probe.heightAt(x, y)));
  const baseAt = ([x, y]: number[]): number | undefined =>
    probe.baseAt(layer.style.spec.source, x, y);
  // A translated building, or one with no corner in view, is taken to stand on its highest ground.
  const level =
    places[0]
      .values()
      .map(baseAt)
      .find((height) => height !== undefined) ??
    grounds[0].reduce((most, ground) => Math.max(most, ground));
  const roof = places.map((ring) => ring.map(([x, y]) => probe.project(x, y, level + top)));

  // Most buildings in a box lie wholly inside it, and their roofs are their nearest part.
  const [left, upper, right, lower] = probe.box;
  let depth = Infinity;
  const isEnclosed = roof[0].every(([x, y, w]) => {
    depth = Math.min(depth, w);
    return w > 0 && x > left * w && x < right * w && y > upper * w && y < lower * w;
  });
  if (isEnclosed) return depth;

  depth = faceDepth(roof, probe);
  places.forEach((ring, r) => {
    const feet = ring.map(([x, y], i) =>
      probe.project(x, y, base > 0 ? level + base : grounds[r][i]),
    );
    for (let i = 1; i < ring.length; i++) {
      const wall = [feet[i - 1], feet[i], roof[r][i], roof[r][i - 1], feet[i - 1]];
      depth = Math.min(depth, faceDepth([wall], probe));
    }
  });
  return depth;
}

/** Extrusions are hit as prisms, on the screen. */
export const EXTRUSION_HITS: HitTest = {
  /** From the ground under the probe towards the eye, as far as the rays stay low enough. */
  search({ view, groundBox }, largest) {
    const tallest = largest('fill-extrusion-height') * largest('fill-extrusion-vertical-scale');
    const [lowest, highest] = view.heightRange;
    const share = Math.min(
      (highest - lowest + tallest) / Math.max(view.eyeHeight - lowest, 1e-3),
      1,
    );
    const ring = ringOf(groundBox);
    return boxOf([
      ...ring,
      ...ring.map((value, i) => value + (view.eyeMercator[i & 1] - value) * share),
    ]);
  },
  isFlat: () => false,
  depthOf({ type, parts }, scope, trial) {
    const { style } = trial.layer;
    const scale = style.value('fill-extrusion-vertical-scale', scope);
    const base = style.value('fill-extrusion-base', scope) * scale;
    const top = style.value('fill-extrusion-height', scope) * scale;
    let depth = Infinity;
    for (const part of type === POLYGON ? parts : [])
      depth = Math.min(depth, partDepth(part, base, top, trial));
    return depth < Infinity ? depth : undefined;
  },
};
