import { expect, test } from 'vitest';
import { BuildingMeshBuilder, unpackMesh } from '../src/index.ts';

test('an unpacked box encloses its volume, with normals that face out', () => {
  const builder = new BuildingMeshBuilder({ extent: 1024 });
  builder.add([[[100, 100, 140, 100, 140, 120, 100, 120]]], { paint: 3, group: 0, height: 12 });
  const mesh = builder.finish();
  const { positions, normals } = unpackMesh(mesh, { metresPerUnit: 0.5, heightOf: (p) => 4 * p });
  let volume = 0;
  for (let i = 0; i < mesh.indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => positions.subarray(3 * mesh.indices[i + k]));
    const cross = [0, 1, 2].map((k) => {
      const [u, v] = [(k + 1) % 3, (k + 2) % 3];
      return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    });
    const dot = (other) => cross.reduce((sum, part, k) => sum + part * other[k], 0);
    expect(dot(normals.subarray(3 * mesh.indices[i]))).toBeCloseTo(Math.hypot(...cross));
    volume += dot(a) / 6;
  }
  expect(volume).toBeCloseTo(20 * 10 * 12);
});
