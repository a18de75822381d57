import earcut from 'earcut';
import type { GroundBuffer } from './ground-buffer.ts';

/** Triangulates a polygon: its outer ring, then its holes. */
export function meshFill(buffer: GroundBuffer, rings: number[][]): void {
  let points = rings[0];
  const holes: number[] = [];
  if (rings.length > 1) {
    points = rings.flat();
    for (let i = 1, start = 0; i < rings.length; i++)
      holes.push((start += rings[i - 1].length / 2));
  }
  const triangles = earcut(points, holes);
  if (triangles.length === 0) return;

  const { pen } = buffer;
  const first = buffer.vertexCount;
  pen.distance = pen.shiftX = pen.shiftY = 0;
  for (let i = 0; i < points.length; i += 2) {
    pen.x = points[i];
    pen.y = points[i + 1];
    buffer.vertex(0, 0, 0, 0);
  }
  for (let i = 0; i < triangles.length; i += 3) {
    buffer.triangle(first + triangles[i], first + triangles[i + 1], first + triangles[i + 2]);
  }
}
