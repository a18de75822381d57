import { along, mercatorX, mercatorY, metresPerWorld } from '@alpenglow/projection';
import * as fc from 'fast-check';
import { vi } from 'vitest';
import { CameraState } from '../src/camera/camera-state.ts';
import { Motion } from '../src/camera/motion.ts';

export const VALLEY = [11.39, 47.27];
const [x0, y0] = [mercatorX(VALLEY[0]), mercatorY(VALLEY[1])];

export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => min + ((max - min) * n) / 1e6);

export const forAll = (arbitraries, check) =>
  fc.assert(fc.property(...arbitraries, check), { seed: 5, numRuns: 150 });

export const SEA = {
  heightScale: () => 0,
  heightAt: () => 0,
  heightRange: () => [0, 0],
  raycast: () => undefined,
};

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
  return { heightScale: () => 1, heightAt, heightRange: () => range, raycast };
}

export const hills = (east, north) => 1500 + 500 * Math.sin(east / 900) * Math.cos(north / 1300);
export const HILLS = terrain(hills, [1000, 2000]);

export function cameraOn(ground, curvature, options, limits = {}) {
  const camera = new CameraState(limits, ground);
  camera.curvatureAt = () => curvature;
  camera.resize(800, 500);
  camera.jumpTo({ center: VALLEY, ...options });
  return camera;
}

export const eyeClearance = ({ view }, ground) =>
  view.eyeHeight - ground.heightAt(...view.eyeMercator);

/** A camera's moves on fake timers. `log` has their events, and `play` runs 16 ms frames. */
export function motionOf(camera) {
  const log = [];
  const motion = new Motion(camera, { fire: (type) => log.push(type), repaint() {} });
  function play(duration = Infinity, onFrame = () => {}) {
    for (let time = 0; time < duration && (motion.animation || duration < Infinity); time += 16) {
      vi.advanceTimersByTime(16);
      motion.advance();
      onFrame(camera.view);
    }
  }
  return { motion, log, play };
}
