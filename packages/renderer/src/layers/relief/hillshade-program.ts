import type { ProgramSource } from '@alpenglow/gl';
import { TILE_CLIP_GLSL } from '../../ground/ground-canvas.ts';
import { TILE_QUAD_GLSL } from '../../ground/tile-quad.ts';
import { SLOPE_RANGE } from './dem-textures.ts';

/**
 * Each method's colour for a slope, which is the rise towards the east and the south. `standard`
 * follows MapLibre's formula, and the others are its two-colour forms of gdaldem's.
 */
const METHODS: Record<string, string> = {
  standard: /* glsl */ `
  // The exaggeration bends the angle's response, and under one half also fades the result.
  float base = 1.875 - 1.75 * u_exaggeration;
  float angle = atan(0.625 * length(slope));
  if (abs(base - 1.0) > 1e-3) {
    angle = RIGHT_ANGLE * (pow(base, angle) - 1.0) / (pow(base, RIGHT_ANGLE) - 1.0);
  }
  float strength = min(2.0 * u_exaggeration, 1.0);
  vec4 shade = byAspect(slope) * sin(angle) * strength;
  return shade + u_accent * (1.0 - cos(angle)) * strength * (1.0 - shade.a);
`,
  basic: /* glsl */ `
  vec4 sum = vec4(0.0);
  for (int i = 0; i < LIGHTS; i++) {
    float light = 2.0 * facing(slope, i) - 1.0;
    sum += light > 0.0 ? u_highlights[i] * light : u_shadows[i] * -light;
  }
  return sum / float(LIGHTS);
`,
  combined: /* glsl */ `
  float turnedAway = acos(facing(slope, 0)) / RIGHT_ANGLE;
  return mix(u_highlights[0], u_shadows[0], turnedAway) * steepness(slope);
`,
  igor: /* glsl */ `
  return byAspect(slope) * steepness(slope);
`,
};

const fragment = (method: string, lights: number): string => /* glsl */ `
${TILE_CLIP_GLSL}
const int LIGHTS = ${lights};
const float RIGHT_ANGLE = 1.57079633;
uniform sampler2D u_dem;
uniform bool u_nearest;
// Mercator stretches by cosh of (x + y × the tile's v).
uniform vec2 u_stretch;
uniform float u_exaggeration;
uniform vec4 u_accent;
// The way to each light: a level unit vector east and south, then its altitude's cosine and sine.
uniform vec4 u_lights[LIGHTS];
uniform vec4 u_shadows[LIGHTS];
uniform vec4 u_highlights[LIGHTS];
in vec2 v_uv;
out vec4 color;

float facing(vec2 slope, int index) {
  vec4 light = u_lights[index];
  vec3 normal = normalize(vec3(-2.0 * u_exaggeration * slope, 1.0));
  return clamp(dot(normal, vec3(light.xy * light.z, light.w)), 0.0, 1.0);
}

float steepness(vec2 slope) {
  return atan(2.0 * u_exaggeration * length(slope)) / RIGHT_ANGLE;
}

// From the highlight, where the ground falls towards the light, to the shadow opposite.
vec4 byAspect(vec2 slope) {
  float cosine = clamp(-dot(slope, u_lights[0].xy) / (length(slope) + 1e-9), -1.0, 1.0);
  return mix(u_highlights[0], u_shadows[0], acos(cosine) / (2.0 * RIGHT_ANGLE));
}

vec4 shadeOf(vec2 slope) {
${method}
}

void main() {
  vec2 size = vec2(textureSize(u_dem, 0));
  vec2 texel = v_uv * (size - 2.0) + 1.0;
  vec2 stored = textureLod(u_dem, (u_nearest ? floor(texel) + 0.5 : texel) / size, 0.0).xy;
  float stretch = cosh(u_stretch.x + u_stretch.y * v_uv.y);
  color = shadeOf((stored - 128.0 / 255.0) * ${SLOPE_RANGE}.0 * stretch) * insideTile();
}
`;

export function hillshadeProgram(method: string, lights: number): ProgramSource {
  const body = METHODS[method === 'multidirectional' ? 'basic' : method];
  const name = `${method} hillshade with ${lights} lights`;
  return { name, vertex: TILE_QUAD_GLSL, fragment: fragment(body, lights) };
}
