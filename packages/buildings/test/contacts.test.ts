import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BuildingMeshBuilder, CONTACT_FLOATS, contactQuads } from '../src/index.ts';
import { EXTENT, rectangle } from './read-mesh.ts';

function meshWith(ring: number[]) {
  const builder = new BuildingMeshBuilder({ extent: EXTENT });
  builder.add([[ring]], { paint: 9, group: 3, height: 5, contactReach: 50 });
  return builder.finish();
}

const quadCount = (ring: number[], group = 3) =>
  contactQuads(meshWith(ring), { group, radius: 50 }).indices.length / 6;

test('each wall in reach of the tile has a quad, and a source’s cut has none', () => {
  expect(quadCount(rectangle(100, 100, 300, 200))).toBe(4);
  expect(quadCount(rectangle(100, 100, 300, 200), 4)).toBe(0);
  expect(quadCount(rectangle(0, 100, 300, 200))).toBe(3);
  expect(quadCount([-20, 100, -200, 50, -200, 150])).toBe(2);
  expect(quadCount([-60, 100, -200, 50, -200, 150])).toBe(0);
});

test('a quad’s corners are one radius along and one across, measured on the slope', async () => {
  const slope = fc.double({ min: -1.5, max: 1.5, noNaN: true });
  const ring = [1000, 1000, 1700, 1300, 1100, 1900];
  await fc.assert(
    fc.property(slope, slope, (eastwards, southwards) => {
      const heightAt = (x: number, y: number) => x * eastwards + y * southwards;
      const { vertices } = contactQuads(meshWith(ring), { group: 3, radius: 50, heightAt });
      for (let at = 0; at < vertices.length; at += CONTACT_FLOATS) {
        const gaps = [0, 2, 4].map((i) => {
          const [dx, dy] = [vertices[at] - ring[i], vertices[at + 1] - ring[i + 1]];
          return Math.hypot(dx, dy, heightAt(dx, dy));
        });
        expect(Math.min(...gaps)).toBeCloseTo(50 * Math.SQRT2, 2);
      }
    }),
    { seed: 1 },
  );
});
