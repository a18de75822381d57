import type { ProgramSource } from '@alpenglow/gl';
import { PAINT_GLSL, ROW } from '../../paint/paint-glsl.ts';
import { SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';
import { POINT_GLSL } from './point-geometry.ts';

const vertex = /* glsl */ `
${SCENE_VERTEX_GLSL}
${PAINT_GLSL}
${POINT_GLSL}
// The tile's corner from the origin, a tile unit, and a pixel, all in Mercator.
uniform vec4 u_tile;
// At the map's centre: a CSS pixel in metres, and the depth. Then CSS pixels in a device pixel.
uniform vec3 u_pixel;
// A CSS pixel in normalised device coordinates.
uniform vec2 u_ndcPixel;
uniform vec3 u_viewer;

flat out vec4 v_disc;
flat out vec4 v_rim;
// In widths of the soft edge: the way from the centre, the outer radius, and the disc's.
out vec4 v_shape;

void main() {
  Paint disc = readPaint(a_paint.x);
  Paint rim = readPaint(a_paint.y);
  vec4 options = u_rows[disc.row + ${Math.floor(ROW.pitchOptions / 4)}];
  float radius = max(disc.sizes.x + rim.sizes.x, 1e-6);
  vec2 corner = pointCorner();

  float height = a_height * u_exaggeration;
  vec2 offset = u_tile.xy + a_position * u_tile.z + disc.translation * u_tile.w;
  vec3 position = placeOnSurface(u_surface, offset, height);
  mat3 frame = surfaceFrame(u_surface, offset);
  vec4 clip = u_matrix * vec4(position, 1.0);
  vec2 reach = corner * radius * (options.w > 0.0 ? clip.w / u_pixel.y : 1.0);
  vec3 onGround = vec3(reach * u_pixel.x, 0.0);
#ifdef SPHERE
  float bend = u_surface.y * surfaceCosLatitude(u_surface.z) / u_surface.x;
  onGround.z = -0.5 * bend * dot(onGround, onGround);
#endif
  gl_Position = clip + (options.z > 0.0
    ? u_matrix * vec4(frame * onGround, 0.0)
    : vec4(reach * u_ndcPixel * u_pixel.y, 0.0, 0.0));

  vec3 toViewer = u_viewer - position;
  float steepness = dot(normalize(toViewer), frame[2]);
#ifdef TERRAIN
  // Nearer by as much as the ground under its lower edge is, so that only a ridge can hide it.
  float lead = abs(reach.x) * u_pixel.x * (1.0 + 1.0 / max(steepness, 0.15)) / clip.w + 0.01;
  vec4 nearer = u_matrix * vec4(position + toViewer * min(lead, 0.5), 1.0);
  gl_Position.z = max(nearer.z / nearer.w, -1.0) * gl_Position.w;
#elif defined SPHERE
  // A raised point still shows while it clears the limb, which dips by this angle's sine.
  float rise = 1.0 + max(height, 0.0) * bend;
  if (steepness < -sqrt(1.0 - 1.0 / (rise * rise))) gl_Position = vec4(0.0);
#endif

  float softness = max(u_pixel.z / radius, disc.sizes.y);
  v_shape = vec4(corner, 1.0, rim.sizes.x < 0.01 ? 1e3 : disc.sizes.x / radius) / softness;
  v_disc = disc.color;
  v_rim = rim.color;
#ifdef LIT
  vec3 radiance = groundRadiance(dot(frame[2], u_sunDir), daylightAt(frame[2], false));
  v_disc.rgb = applyRadiance(v_disc.rgb, radiance, options.y);
  v_rim.rgb = applyRadiance(v_rim.rgb, radiance, options.y);
#endif
#ifdef FOG
  vec4 fog = fogAt(-toViewer, height);
  v_disc = mixFog(v_disc, fog);
  v_rim = mixFog(v_rim, fog);
#endif
}
`;

const fragment = /* glsl */ `
flat in vec4 v_disc;
flat in vec4 v_rim;
in vec4 v_shape;
out vec4 color;

void main() {
  vec2 inside = smoothstep(0.0, 1.0, v_shape.zw - length(v_shape.xy));
  color = mix(v_rim, v_disc, inside.y) * inside.x;
}
`;

export const CIRCLE_PROGRAM: ProgramSource = { name: 'circle', vertex, fragment };
