import type { Vec3 } from './light-space.ts';

/** A perspective camera in the local frame. Depths are measured along `forward`. */
export interface ShadowView {
  eye: Readonly<Vec3>;
  forward: Readonly<Vec3>;
  /** A 3×3 matrix that takes (ndcX, ndcY, 1) to the ray through that pixel, one unit deep. */
  rayBasis: ArrayLike<number>;
  near: number;
  /** From the eye to the point that it looks at. */
  distance: number;
}

export type Range = readonly [min: number, max: number];

/**
 * Visits the corners of the part of the frustum that lies between two depths and two heights. Every
 * one lies on one of the twelve edges of the slice between those depths. `point` is reused.
 */
export function visitSliceCorners(
  view: ShadowView,
  depths: Range,
  [low, high]: Range,
  visit: (point: Vec3, depth: number) => void,
): void {
  const point: Vec3 = [0, 0, 0];
  // A corner of the slice is three bits: right, top, far.
  const at = (corner: number, axis: number): number =>
    view.eye[axis] + depths[corner >> 2] * cornerRay(view, corner, axis);
  for (let a = 0; a < 8; a++) {
    for (let bit = 1; bit < 8; bit *= 2) {
      if (a & bit) continue;
      const b = a | bit;
      const from = at(a, 2);
      const to = at(b, 2);
      if (Math.max(from, to) < low || Math.min(from, to) > high) continue;
      for (let end = 0; end < 2; end++) {
        const z = Math.min(Math.max(end ? to : from, low), high);
        const t = from === to ? end : (z - from) / (to - from);
        for (let axis = 0; axis < 3; axis++) point[axis] = mix(at(a, axis), at(b, axis), t);
        visit(point, mix(depths[a >> 2], depths[b >> 2], t));
      }
    }
  }
}

/**
 * The radius of the least sphere round a slice of the frustum, which does not change as the camera
 * turns. Its centre lies on the axis, as far from the near corners as from the far ones, or else in
 * the far face. An off-centre frustum counts as the centred one of the same size.
 */
export function sliceRadius({ rayBasis: basis }: ShadowView, [near, far]: Range): number {
  let cornerSlopeSquared = 0;
  for (let i = 0; i < 6; i++) cornerSlopeSquared += basis[i] ** 2;
  const centre = Math.min(((near + far) / 2) * (1 + cornerSlopeSquared), far);
  return Math.sqrt((far - centre) ** 2 + far ** 2 * cornerSlopeSquared);
}

function cornerRay({ rayBasis: basis }: ShadowView, corner: number, axis: number): number {
  const x = corner & 1 ? 1 : -1;
  const y = corner & 2 ? 1 : -1;
  return x * basis[axis] + y * basis[3 + axis] + basis[6 + axis];
}

function mix(a: number, b: number, t: number): number {
  return a + (b - a) * t;
}
