import { along, mercatorX, mercatorY, metresPerWorld } from '@alpenglow/projection';
import * as fc from 'fast-check';
import { CameraState } from '../src/camera/camera-state.ts';

export const VALLEY = [11.39, 47.27];
const [x0, y0] = [mercatorX(VALLEY[0]), mercatorY(VALLEY[1])];

export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => min + ((max - min) * n) / 1e6);

export const forAll = (arbitraries, check) =>
  fc.assert(fc.property(...arbitraries, check), { seed: 5, numRuns: 150 });

export const SEA = { heightAt: () => 0, heightRange: () => [0, 0], raycast: () => undefined };

/** Ground whose height is a function of the metres east and north of the valley. */
export function terrain(height, range) {
  const heightAt = (x, y) => height((x - x0) * metresPerWorld(y0), (y0 - y) * metresPerWorld(y0));
  function raycast(view, direction) {
    const isAbove = (t) => {
      const [x, y, z] = view.surface.locate(along(view.eye, direction, t));
      return z > heightAt(x, y);
    };
    let [t, step] = [0, view.distance / 200];
    while (isAbove(t + step)) if ((t += step) > 20 * view.distance) return undefined;
    for (let i = 0; i < 45; i++) if (isAbove(t + (step /= 2))) t += step;
    return t;
  }
  return { heightAt, heightRange: () => range, raycast };
}

export const HILLS = terrain(
  (e, n) => 1500 + 500 * Math.sin(e / 900) * Math.cos(n / 1300),
  [1000, 2000],
);

export function cameraOn(ground, curvature, options, limits = {}) {
  const camera = new CameraState(limits, ground);
  camera.curvatureAt = () => curvature;
  camera.resize(800, 500);
  camera.jumpTo({ center: VALLEY, ...options });
  return camera;
}

export const eyeClearance = ({ view }, ground) =>
  view.eyeHeight - ground.heightAt(...view.eyeMercator);
