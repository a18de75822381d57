import { FLAG } from '@alpenglow/labels';
import { LIGHT_TABLE_GLSL } from '@alpenglow/lighting';
import { WIDE_VERTEX_GLSL } from '../../surface/wide-light.ts';

/** What the night, the fog, the horizon and buildings do to a label. All go by its anchor. */
export const LABEL_LIGHT_GLSL: string = /* glsl */ `
#ifdef WIDE
${WIDE_VERTEX_GLSL}
${LIGHT_TABLE_GLSL}
uniform sampler2D u_lightTable;
#endif

#ifdef LIT
const vec3 LUMA = vec3(0.3, 0.59, 0.11);

// Of level ground with no shadow on it.
vec3 radianceAt(vec2 offset) {
#ifdef WIDE
  vec3 sun = normalize(sunAt(offset, 0.0));
  mat3 light = lightFromTable(u_lightTable, sun);
#else
  vec3 sun = u_sunDir;
  mat3 light = u_groundLight;
#endif
  return groundRadianceUnder(light, sun.z, sun.z, smoothstep(u_sunset.z, u_sunset.w, sun.z));
}

void lightLabel(inout Paint paint, inout vec4 tint, vec3 radiance, int flags) {
  bool adapts = paint.scene.y > 0.0;
  // Icons and the text on them dim together, a little.
  bool isFree = adapts && (flags & ${FLAG.isText | FLAG.isOnIcon}) == ${FLAG.isText};
  vec3 gain = mix(radiance, vec3(1.0), adapts ? 0.7 : paint.scene.x);
  tint.rgb = gain;
  // Once the map is too dark for dark text, the text turns pale, keeping its hue, and its halo
  // turns dark. They turn fast and together: half way there is no contrast.
  float night = 1.0 - smoothstep(0.54, 0.56, dot(radiance, LUMA));
  float lack = max(0.92 * paint.color.a - 1.4 * dot(paint.color.rgb, LUMA), 0.0);
  vec3 pale = min(paint.color.rgb + lack * night, paint.color.a);
  paint.color.rgb = isFree ? pale : paint.color.rgb * gain;
  paint.halo.rgb *= isFree ? mix(vec3(1.0), 0.45 * radiance, night) : gain;
}
#endif

#ifdef BUILDINGS
uniform sampler2D u_buildings;

// The share of four points around the anchor at which no building is nearer by two metres or more.
float pastBuildings(vec3 position) {
  vec4 clip = u_matrix * vec4(position + 2.0 * normalize(u_viewer.xyz - position), 1.0);
  vec3 place = 0.5 + 0.5 * clip.xyz / clip.w;
  float clear = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 tap = (vec2(i & 1, i >> 1) - 0.5) * vec2(6.0, 3.0) / u_screen.xy;
    clear += step(min(place.z, 1.0), textureLod(u_buildings, place.xy + tap, 0.0).r);
  }
  return clear / 4.0;
}
#endif

float shareInSight(vec3 position, float height, float behindBuildings) {
  float share = 1.0;
#ifdef SPHERE
  vec3 up = normalize(position * u_viewer.w + vec3(0.0, 0.0, 1.0));
  float dip = sqrt(2.0 * max(height, 0.0) * u_viewer.w);
  share *= smoothstep(-0.08, 0.0, dot(normalize(u_viewer.xyz - position), up) + dip);
#endif
#ifdef FOG
  // Fog thins a label and does not tint it, which keeps it legible for longer.
  float fog = fogAt(position - u_viewer.xyz, height).a;
  share *= (1.0 - 0.4 * fog * fog) * (1.0 - smoothstep(0.9, 1.0, fog));
#endif
#ifdef BUILDINGS
  share *= mix(behindBuildings, 1.0, pastBuildings(position));
#endif
  return share;
}
`;
