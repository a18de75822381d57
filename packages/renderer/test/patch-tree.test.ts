import { HeightField, decodeDem } from '@alpenglow/elevation';
import { View, mercatorX, mercatorY } from '@alpenglow/projection';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Frame } from '../src/frame.ts';
import { PatchTree } from '../src/surface/patch-tree.ts';

const CENTER: [number, number] = [11.4, 47.3];
const relief = (x: number, y: number) =>
  1500 + 600 * Math.sin(x * 31e3) * Math.cos(y * 23e3) + 60 * Math.sin(x * 17e4 + y * 29e4);

function mountains(): HeightField {
  const z = 10;
  const [left, top] = [mercatorX(CENTER[0]), mercatorY(CENTER[1])].map((at) => (at * 2 ** z) | 0);
  const tiles = Array.from({ length: 9 }, (_, i) => {
    const id = { z, x: left + (i % 3) - 1, y: top + Math.floor(i / 3) - 1 };
    const rgba = new Uint8Array(4 * 256 * 256);
    for (let at = 0; at < 256 * 256; at++) {
      const [u, v] = [((at & 255) + 0.5) / 256, ((at >> 8) + 0.5) / 256];
      const level = 32_768 + relief((id.x + u) / 2 ** z, (id.y + v) / 2 ** z);
      rgba.set([level >> 8, level & 255, (level % 1) * 256, 255], 4 * at);
    }
    return { id, dem: decodeDem(rgba, 256, 'terrarium') };
  });
  const field = new HeightField();
  field.setTiles(tiles);
  return field;
}

const field = mountains();

function frameOf(camera, activity = 'resting') {
  const elevation = field.heightAt(mercatorX(CENTER[0]), mercatorY(CENTER[1]));
  const options = { width: 512, height: 320, curvature: 0, heightRange: [0, 2200] };
  const view = new View({ center: CENTER, elevation, ...camera }, options as never);
  const terrain = { field, exaggeration: 1, changed: [], gaps: [], shade: { tiles: [] } };
  return { view, terrain, activity, pixelRatio: 1, worldCopies: true } as never as Frame;
}

function select(tree: PatchTree, frame) {
  tree.follow(frame);
  return tree.select(frame, 600);
}

const cameras = fc.record({
  zoom: fc.double({ min: 12, max: 13, noNaN: true }),
  pitch: fc.integer({ min: 0, max: 55 }),
  bearing: fc.integer({ min: 0, max: 359 }),
});
const RUNS = { seed: 4, numRuns: 8 };

test('at rest the mesh misses the ground by under a pixel', () =>
  fc.assert(
    fc.property(cameras, (camera) => {
      const frame = frameOf(camera);
      let worst = 0;
      for (const patch of select(new PatchTree(), frame).patches) {
        const heights = patch.heights(field);
        const cell = (patch.x1 - patch.x0) / 8;
        for (let i = 0; i < 64; i++) {
          const node = (i >> 3) * 9 + (i & 7);
          const [x, y] = [patch.x0 + ((i & 7) + 0.5) * cell, patch.y0 + ((i >> 3) + 0.5) * cell];
          const drawn = frame.view.project(x, y, (heights[node + 1] + heights[node + 9]) / 2);
          const real = frame.view.project(x, y, field.heightAt(x, y));
          if (Math.abs(real[0] - 256) > 256 || Math.abs(real[1] - 160) > 160) continue;
          worst = Math.max(worst, Math.hypot(drawn[0] - real[0], drawn[1] - real[1]));
        }
      }
      expect(worst).toBeGreaterThan(0);
      expect(worst).toBeLessThan(1);
    }),
    RUNS,
  ));

test('neighbours meet on the same nodes, and each patch lies in its page', () =>
  fc.assert(
    fc.property(cameras, (camera) => {
      const { patches, pages } = select(new PatchTree(), frameOf(camera));
      for (const a of patches) {
        expect(pages.includes(a.page!) && a.page!.x0 <= a.x0 && a.page!.y1 >= a.y1).toBe(true);
        for (const b of patches) {
          const isEast = b.x0 === a.x1 && b.y0 < a.y1 && b.y1 > a.y0;
          const isSouth = b.y0 === a.y1 && b.x0 < a.x1 && b.x1 > a.x0;
          if (!isEast && !isSouth) continue;
          const edge = isEast ? 0 : 1;
          expect(a.steps[edge + 2] * (a.x1 - a.x0)).toBe(b.steps[edge] * (b.x1 - b.x0));
        }
      }
    }),
    RUNS,
  ));

test('only fast motion loosens the mesh, and rest tightens it again', () => {
  const tree = new PatchTree();
  const countAt = (bearing: number, activity: string) =>
    select(tree, frameOf({ zoom: 12, pitch: 55, bearing }, activity)).patches.length;
  const exact = countAt(0, 'resting');
  expect(countAt(0.1, 'moving')).toBeGreaterThan(0.97 * exact);
  expect(countAt(4, 'moving')).toBeLessThan(0.6 * exact);
  expect(tree.tolerance.isLoose).toBe(true);
  expect(countAt(0, 'resting')).toBe(exact);
});
