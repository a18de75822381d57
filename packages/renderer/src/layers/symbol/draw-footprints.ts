import { Geometry, type ProgramSource } from '@alpenglow/gl';
import { SHAPE_STRIDE, type Footprints } from '@alpenglow/labels';
import type { View } from '@alpenglow/projection';
import type { Context } from '../../context.ts';

const FOOTPRINT_PROGRAM: ProgramSource = {
  name: 'footprint',
  vertex: /* glsl */ `
layout(location = 0) in vec4 a_box;
layout(location = 1) in float a_radius;
uniform vec2 u_screen;
out vec2 v_pixel;
flat out vec4 v_box;
flat out float v_radius;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  v_pixel = mix(a_box.xy - a_radius - 1.0, a_box.zw + a_radius + 1.0, corner);
  v_box = a_box;
  v_radius = a_radius;
  gl_Position = vec4((v_pixel / u_screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
`,
  fragment: /* glsl */ `
uniform vec4 u_color;
in vec2 v_pixel;
flat in vec4 v_box;
flat in float v_radius;
out vec4 color;

void main() {
  vec2 outside = max(v_box.xy - v_pixel, v_pixel - v_box.zw);
  float edge = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - v_radius;
  color = u_color * max(1.0 - abs(edge), 0.0);
}
`,
};

/** Premultiplied. */
const COLORS = { refused: [0.6, 0, 0, 0.6], taken: [0, 0.2, 1, 1] };

/** Outlines the room that each symbol took in blue, and the room that it was refused in red. */
export function drawFootprints(context: Context, view: View, footprints: Footprints): void {
  const { gpu, cache } = context;
  gpu.setState({ blend: 'over' });
  for (const kind of ['refused', 'taken'] as const) {
    const shapes = footprints[kind];
    if (shapes.length === 0) continue;
    const upload = (): Geometry => {
      const attributes = [
        { location: 0, size: 4, type: 'FLOAT', offset: 0 },
        { location: 1, size: 1, type: 'FLOAT', offset: 16 },
      ] as const;
      const data = new Float32Array(shapes);
      const streams = [{ data, stride: 4 * SHAPE_STRIDE, attributes, perInstance: true }];
      return new Geometry(gpu, { streams, indices: Uint16Array.of(0, 1, 2, 2, 1, 3) });
    };
    const uniforms = { u_screen: [view.width, view.height], u_color: COLORS[kind] };
    context.program(FOOTPRINT_PROGRAM).use(uniforms);
    cache.obtain(shapes, upload).draw(shapes.length / SHAPE_STRIDE);
  }
}
