import { SCREEN_VERTEX_GLSL, type ProgramSource } from '@alpenglow/gl';

/** In earth radii: 100 km. */
export const AIR_HEIGHT: number = 100 / 6371;

const RAY_GLSL = /* glsl */ `
const float AIR = ${AIR_HEIGHT};
uniform mat3 u_rays;
// From the earth's centre, in its radii.
uniform vec3 u_viewer;
in vec2 v_uv;
out vec4 color;

vec3 viewRay() {
  return normalize(u_rays * vec3(v_uv * 2.0 - 1.0, 1.0));
}
`;

const gradient = /* glsl */ `
${RAY_GLSL}
uniform vec4 u_skyColor;
uniform vec4 u_horizonColor;
// CSS pixels above the plane's horizon, as a line in v_uv.
uniform vec3 u_horizon;
// The curvature; the angle from straight down to the limb; CSS pixels in a radian; the opacity.
uniform vec4 u_globe;
uniform float u_depth;

void main() {
  vec3 ray = viewRay();
  float overLimb = acos(clamp(-dot(ray, normalize(u_viewer)), -1.0, 1.0)) - u_globe.y;
  float above = mix(dot(u_horizon, vec3(v_uv, 1.0)), overLimb * u_globe.z + 1.0, u_globe.x);
  float nearness = max(1.0 - above / u_depth, 0.0);
  float lowest = length(u_viewer + ray * max(-dot(ray, u_viewer), 0.0)) - 1.0;
  float opacity = mix(1.0, u_globe.w * (1.0 - smoothstep(0.0, AIR, lowest)), u_globe.x);
  color = mix(u_skyColor, u_horizonColor, nearness * nearness) * opacity * step(0.0, above);
}
`;

// Single scattering after Nishita et al. (1993), with MapLibre's coefficients and step counts.
const halo = /* glsl */ `
${RAY_GLSL}
const float METRES = 6371e3;
const vec3 RAYLEIGH = vec3(5.8e-6, 13.5e-6, 33.1e-6) * METRES;
const float MIE = 21e-6 * METRES;
const vec2 SCALE_HEIGHTS = vec2(8e3, 1.2e3) / METRES;
const float G = 0.758;
uniform vec3 u_sun;
uniform float u_strength;

// Where a ray enters and leaves a sphere about the centre. The two are equal for a miss.
vec2 chord(vec3 from, vec3 way, float radius) {
  float middle = -dot(from, way);
  vec3 nearest = from + way * middle;
  return middle + vec2(-1.0, 1.0) * sqrt(max(radius * radius - dot(nearest, nearest), 0.0));
}

vec2 densityAt(vec3 place) {
  return exp(min((1.0 - length(place)) / SCALE_HEIGHTS, 60.0));
}

vec2 airTowardsSun(vec3 place) {
  float stride = chord(place, u_sun, 1.0 + AIR).y / 3.0;
  vec2 air = vec2(0.0);
  for (float i = 0.5; i < 3.0; i++) air += densityAt(place + u_sun * (i * stride));
  return air * stride;
}

void main() {
  vec3 ray = viewRay();
  vec2 path = max(chord(u_viewer, ray, 1.0 + AIR), 0.0);
  if (path.x == path.y) discard;
  vec2 ground = chord(u_viewer, ray, 1.0);
  if (ground.x < ground.y && ground.x > 0.0) path.y = ground.x;

  float stride = (path.y - path.x) / 5.0;
  vec2 passed = vec2(0.0);
  mat2x3 gathered = mat2x3(0.0);
  for (float i = 0.5; i < 5.0; i++) {
    vec3 place = u_viewer + ray * (path.x + i * stride);
    vec2 air = densityAt(place) * stride;
    passed += air;
    vec2 total = passed + airTowardsSun(place);
    gathered += outerProduct(exp(-RAYLEIGH * total.x - MIE * total.y), air);
  }
  float mu = dot(ray, u_sun);
  float forwards = 2.0 * (1.0 - G * G) / ((2.0 + G * G) * pow(1.0 + G * G - 2.0 * G * mu, 1.5));
  float phase = 3.0 / 50.265482 * (1.0 + mu * mu);
  vec3 light = 22.0 * phase * (RAYLEIGH * gathered[0] + forwards * MIE * gathered[1]);
  float thickness = length(RAYLEIGH) * length(gathered[0]) + MIE * length(gathered[1]);
  vec3 shown = pow(1.0 - exp(-light), vec3(1.0 / 2.2));
  float alpha = max(max(shown.r, shown.g), max(shown.b, 1.0 - exp(-thickness / 2.2)));
  color = vec4(shown, alpha) * u_strength;
}
`;

const vertex = SCREEN_VERTEX_GLSL;
export const GRADIENT_PROGRAM: ProgramSource = { name: 'style sky', vertex, fragment: gradient };
export const HALO_PROGRAM: ProgramSource = { name: 'style halo', vertex, fragment: halo };
