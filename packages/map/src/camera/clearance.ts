import { RADIANS_PER_DEGREE, along, dot, type Camera, type View } from '@alpenglow/projection';
import type { Ground } from './ground.ts';

/** Metres by which the eye must rise for it, and its near plane, to be out of the ground. */
export function depthInGround(view: View, ground: Ground): number {
  const points = [view.eye];
  for (let i = 0; i < 9; i++) {
    const ray = view.ray(((i % 3) * view.width) / 2, (Math.floor(i / 3) * view.height) / 2);
    points.push(along(view.eye, ray, view.near / dot(ray, view.forward)));
  }
  const depths = points.map((point) => {
    const [x, y, height] = view.surface.locate(point);
    return ground.heightAt(x, y) - height;
  });
  return Math.max(...depths);
}

/** The camera whose eye is `lift` metres higher, and which looks at the same centre. */
export function raiseEye({ camera, distance }: View, lift: number): Required<Camera> {
  const back = distance * Math.sin(camera.pitch * RADIANS_PER_DEGREE);
  const above = distance * Math.cos(camera.pitch * RADIANS_PER_DEGREE) + lift;
  return {
    ...camera,
    pitch: Math.atan2(back, above) / RADIANS_PER_DEGREE,
    zoom: camera.zoom - Math.log2(Math.hypot(back, above) / distance),
  };
}
