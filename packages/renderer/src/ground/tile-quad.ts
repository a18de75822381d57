import { drawScreen, type Program } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import type { PlacedTile } from '../frame.ts';
import { windowIn } from '../tile-window.ts';
import type { GroundJob } from './batches.ts';

/** The vertex stage of a picture that fills its tile. `v_uv` runs from the north-west corner. */
export const TILE_QUAD_GLSL: string = /* glsl */ `
uniform mat4 u_matrix;
// The part of the tile that shows: its corner and side, as shares of the tile.
uniform vec3 u_window;
out vec2 v_uv;

void main() {
  // Slightly too large, so that the clip is what ends it.
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 1.01 - 0.005;
  v_uv = u_window.xy + corner * u_window.z;
  gl_Position = u_matrix * vec4(v_uv * ${EXTENT}.0, 0.0, 1.0);
}
`;

/** The job for pictures. On a screen at rest they snap to its pixels, which keeps them crisp. */
export function snapped(job: GroundJob): GroundJob {
  const { canvas, frame } = job;
  if (canvas.page || frame.activity === 'moving') return job;
  return { ...job, canvas: canvas.snapped(frame.view) };
}

/** Draws one tile with `program`, which is in use. */
export function drawTileQuad(job: GroundJob, program: Program, tile: PlacedTile): void {
  program.set(job.canvas.place(tile));
  program.set({ u_window: windowIn(tile.id, tile.area) });
  drawScreen(job.context.gpu);
}
