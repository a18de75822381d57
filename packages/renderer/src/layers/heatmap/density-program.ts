import type { ProgramSource } from '@alpenglow/gl';
import { EXTRUDE_SCALE, HEAT_KERNEL, NORMAL_SCALE } from '@alpenglow/tiles';
import { PAINT_GLSL } from '../../paint/paint-glsl.ts';
import { POINT_GLSL } from '../circle/point-geometry.ts';
import { GROUND_VERTEX_GLSL } from '../vector/vector-program.ts';

const vertex = /* glsl */ `
${PAINT_GLSL}
#ifdef SEGMENTS
${GROUND_VERTEX_GLSL}
#else
${POINT_GLSL}
#endif
uniform mat4 u_matrix;
uniform vec3 u_pixel;
uniform vec2 u_stretch;
uniform vec2 u_shrink;
uniform float u_intensity;

// The place from the point or the segment's start, and the segment's length, in standard
// deviations. Then the weight.
out vec4 v_kernel;
out float v_kind;
// On the sphere: the point's isometric latitude, and a standard deviation in the same radians.
out vec2 v_sphere;

void main() {
#ifdef SEGMENTS
  Paint paint = readPaint(a_paint);
  vec2 anchor = a_positionAndExtrusion.xy;
  float weight = paint.sizes.y * u_intensity;
#else
  Paint paint = readPaint(a_paint.x);
  vec2 anchor = a_position;
  float weight = paint.sizes.y * u_intensity * 0.39894228;
#endif
  float sigma = paint.sizes.x / 3.0 * u_pixel.x * cosh(u_stretch.x + u_stretch.y * anchor.y);
  // Where the kernel has fallen to a sixteenth of a step of colour.
  float reach = sqrt(2.0 * log(max(weight * 4080.0, 1.0)));
#ifdef SEGMENTS
  vec2 extrusion = a_positionAndExtrusion.zw / ${EXTRUDE_SCALE}.0;
  vec4 corner = a_shiftSideAlong / ${NORMAL_SCALE}.0;
  float span = a_distance / max(sigma, 1e-3);
  v_kernel = vec4(corner.x * span + corner.w * reach, corner.y * reach, span, weight);
  v_kind = a_shiftSideAlong.z;
#else
  vec2 extrusion = pointCorner();
  v_sphere = vec2(u_stretch.x + u_stretch.y * anchor.y, -u_stretch.y * sigma);
  reach *= 1.0 + reach * v_sphere.y * abs(tanh(v_sphere.x));
  reach = min(reach, 3.14 / (v_sphere.y + 1e-9));
  v_kernel = vec4(extrusion * reach, 0.0, weight);
#endif
  gl_Position = u_matrix * vec4(anchor + extrusion * (reach * sigma), 0.0, 1.0);
  gl_Position.xy *= u_shrink;
}
`;

const fragment = /* glsl */ `
in vec4 v_kernel;
in float v_kind;
in vec2 v_sphere;
out vec4 color;

// The normal distribution's integral, within 0.0003 (Page, 1977).
float normalShare(float x) {
  x = clamp(x, -4.0, 4.0);
  return 0.5 + 0.5 * tanh(x * (0.7978846 + 0.0356774 * x * x));
}

// By the divergence theorem, a blurred polygon is the sharp one plus the flux of
// exp(-r² / 2) / 2πr through each edge. That is the angle that the edge spans, less a smooth rest.
float edgeFlux(vec2 ends, float across) {
  ends = clamp(ends, -4.0, 4.0);
  float rest = 0.0;
  for (float i = 0.5; i < 8.0; i++) {
    float along = mix(ends.x, ends.y, i / 8.0);
    float squared = along * along + across * across + 1e-4;
    rest += (1.0 - exp(-0.5 * squared)) / squared;
  }
  vec2 angles = atan(ends, vec2(across + 1e-6));
  return max(angles.y - angles.x - across * rest * (ends.y - ends.x) / 8.0, 0.0) / 6.2831853;
}

void main() {
#ifdef SEGMENTS
  vec2 ends = vec2(0.0, v_kernel.z) - v_kernel.x;
  float kind = round(v_kind);
  float density = 1.0;
  if (kind == ${HEAT_KERNEL.line}.0) {
    density = exp(-0.5 * v_kernel.y * v_kernel.y) * (normalShare(ends.y) - normalShare(ends.x));
  } else if (kind != ${HEAT_KERNEL.area}.0) {
    density = kind * edgeFlux(ends, abs(v_kernel.y));
  }
#else
  vec2 squares = v_kernel.xy * v_kernel.xy;
#ifdef SPHERE
  // The chord's square is (2 cosh Δψ - 2 cos Δλ) / (cosh ψ₁ cosh ψ₂), here as series.
  vec2 angles = squares * v_sphere.y * v_sphere.y * vec2(-1.0, 1.0);
  squares *= (1.0 + angles / 12.0 * (1.0 + angles / 30.0)) * cosh(v_sphere.x);
  squares /= cosh(v_sphere.x - v_kernel.y * v_sphere.y);
#endif
  float density = exp(-0.5 * (squares.x + squares.y));
#endif
  color = vec4(density * v_kernel.w);
}
`;

/** Gaussian kernels to add up: of points, or with SEGMENTS of lines and polygons. */
export const DENSITY_PROGRAM: ProgramSource = { name: 'density', vertex, fragment };
