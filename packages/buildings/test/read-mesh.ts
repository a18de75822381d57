import { BuildingMeshBuilder, type BuildingMesh, type BuildingMeshOptions } from '../src/index.ts';

export const EXTENT = 8192;

export function meshOf(
  polygons: number[][][],
  options?: Partial<BuildingMeshOptions>,
  height = 10,
) {
  const builder = new BuildingMeshBuilder({ extent: EXTENT, ...options });
  builder.add(polygons, { paint: 1, group: 0, height });
  return builder.finish();
}

export function rectangle(x0: number, y0: number, x1: number, y1: number) {
  return [x0, y0, x1, y0, x1, y1, x0, y1];
}

export function shifted(ring: number[], dx: number, dy: number) {
  return ring.map((value, i) => value + (i % 2 ? dy : dx));
}

export function pointsOf(ring: number[]) {
  return Array.from({ length: ring.length / 2 }, (_, i) => ring.slice(2 * i, 2 * i + 2));
}

export function verticesOf({ vertices }: BuildingMesh) {
  const view = new DataView(vertices.buffer);
  return Array.from({ length: vertices.length / 16 }, (_, i) => ({
    x: view.getInt16(16 * i, true),
    y: view.getInt16(16 * i + 2, true),
    east: view.getInt8(16 * i + 4),
    north: view.getInt8(16 * i + 5),
    top: Math.sign(view.getUint8(16 * i + 6)),
    level: (view.getUint8(16 * i + 6) - 1) / 254,
    rank: view.getUint8(16 * i + 7) % 8,
    isRoof: Boolean(view.getUint8(16 * i + 7) & 8),
    paint: view.getUint32(16 * i + 8, true),
    distance: view.getUint16(16 * i + 12, true),
    rise: view.getUint16(16 * i + 14, true) / 100,
  }));
}

/** Triangles one unit tall. `area` is the vector area that the winding gives, with y north. */
export function trianglesOf(mesh: BuildingMesh) {
  const vertices = verticesOf(mesh);
  return Array.from({ length: mesh.indices.length / 3 }, (_, i) => {
    const corners = [0, 1, 2].map((k) => vertices[mesh.indices[3 * i + k]]);
    const [a, b, c] = corners;
    const u = [b.x - a.x, a.y - b.y, b.top - a.top];
    const v = [c.x - a.x, a.y - c.y, c.top - a.top];
    const area = [1, 2, 3].map((k) => (u[k % 3] * v[(k + 1) % 3] - u[(k + 1) % 3] * v[k % 3]) / 2);
    return { corners, area, isRoof: a.isRoof };
  });
}

export function measure(mesh: BuildingMesh) {
  const sums = { roofArea: 0, wallLength: 0, volume: 0 };
  for (const { corners, area, isRoof } of trianglesOf(mesh)) {
    if (isRoof) sums.roofArea += area[2];
    else sums.wallLength += Math.hypot(...area);
    // The divergence theorem for the field (x, 0, 0): the area that the walls enclose.
    sums.volume += (area[0] * (corners[0].x + corners[1].x + corners[2].x)) / 3;
  }
  return sums;
}
