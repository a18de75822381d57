import { RADIANS_PER_DEGREE, along, dot, type View } from '@alpenglow/projection';
import type { FullCamera } from './camera-options.ts';
import type { Ground } from './ground.ts';

export const NEGLIGIBLE_METRES = 1e-6;

/** Each pass leaves a small share of the depth, as tilting the eye moves its near plane. */
const PASSES = 8;

export interface Clearing {
  ground: Ground;
  /** The least height of the eye above the ground, in metres. */
  margin: number;
  /** Whether the eye rises about the centre. Otherwise the whole camera does. */
  tilts: boolean;
  viewOf(camera: FullCamera): View;
}

/** The view, raised until its eye and its near plane are out of the ground. */
export function clearView(start: View, clearing: Clearing): View {
  let view = start;
  for (let pass = 0; pass < 2 * PASSES; pass++) {
    const depth = depthInGround(view, clearing);
    if (!(depth > NEGLIGIBLE_METRES)) break;
    // The later passes are for a camera whose limits forbid the tilt.
    const tilts = clearing.tilts && pass < PASSES;
    view = clearing.viewOf(tilts ? raiseEye(view, depth) : raiseCamera(view, depth));
  }
  return view;
}

function raiseCamera({ camera }: View, lift: number): FullCamera {
  return { ...camera, elevation: camera.elevation + lift };
}

/** Negative when the eye is under the ground. */
export function eyeAboveGround(view: View, ground: Ground): number {
  return view.eyeHeight - ground.heightAt(...view.eyeMercator);
}

function depthInGround(view: View, { ground, margin }: Clearing): number {
  const { width, height, near, focalLength } = view;
  const reach = (near * Math.hypot(width, height, focalLength)) / focalLength;
  if (view.eyeHeight - view.heightRange[1] > Math.max(reach, margin)) return 0;
  let depth = margin - eyeAboveGround(view, ground);
  for (let i = 0; i < 9; i++) {
    const ray = view.ray(((i % 3) * width) / 2, (Math.floor(i / 3) * height) / 2);
    const [x, y, z] = view.surface.locate(along(view.eye, ray, near / dot(ray, view.forward)));
    depth = Math.max(depth, ground.heightAt(x, y) - z);
  }
  return depth;
}

/** The camera whose eye is `lift` metres higher, and which looks at the same centre. */
function raiseEye({ camera, distance }: View, lift: number): FullCamera {
  const back = distance * Math.sin(camera.pitch * RADIANS_PER_DEGREE);
  const above = distance * Math.cos(camera.pitch * RADIANS_PER_DEGREE) + lift;
  return {
    ...camera,
    pitch: Math.atan2(back, above) / RADIANS_PER_DEGREE,
    zoom: camera.zoom - Math.log2(Math.hypot(back, above) / distance),
  };
}
