import type { Stage } from '../site/stage.ts';

const SKY = /* glsl */ `
// A poster's sky, in flat bands.
vec4 skyColor(vec3 rayDir) {
  float band = floor(rayDir.z * 45.0) / 7.0;
  vec3 low = vec3(1.0, 0.80, 0.62);
  vec3 high = vec3(0.42, 0.40, 0.72);
  vec3 color = mix(low, high, clamp(band, 0.0, 1.0));
  float day = smoothstep(-0.2, 0.05, u_sunDir.z);
  color *= mix(0.2, 1.0, day);
  return sunDisc(vec4(color, 1.0), rayDir);
}`;

const FOG = /* glsl */ `
// Rose mist, in the distance and down low.
vec4 applyFog(vec4 color, vec3 dir, float dist, float heightM) {
  float far = smoothstep(0.8, 4.0, dist);
  float low = smoothstep(1500.0, 500.0, heightM);
  float day = smoothstep(-0.2, 0.05, u_sunDir.z);
  vec3 mist = vec3(1.0, 0.80, 0.62) * mix(0.2, 1.0, day);
  float amount = max(far, 0.25 * low);
  return vec4(mix(color.rgb, mist * color.a, amount), color.a);
}

vec4 skyFog(vec4 color, vec3 dir) {
  return color;
}`;

const TERRAIN = /* glsl */ `
// Snow, wherever it is high and level enough to lie.
vec3 surfaceColor(Ground ground) {
  float high = smoothstep(750.0, 1500.0, ground.height);
  float level = smoothstep(0.55, 0.75, ground.normal.z);
  vec3 bare = ground.color * vec3(0.62, 0.6, 0.72);
  return mix(bare, vec3(0.98), high * level);
}`;

// An empty editor brings back the built-in shader.
export default function shaders({ map, ui }: Stage): void {
  ui.code('Sky shader', SKY, (glsl) => map.setEnvironment({ sky: { shader: glsl || null } }));
  ui.code('Fog shader', FOG, (glsl) => map.setEnvironment({ fog: { shader: glsl || null } }));
  ui.code('Terrain shader', TERRAIN, (glsl) => map.setTerrainShader(glsl || null));
}
