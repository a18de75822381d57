/** Lights ground, walls and roofs, in either shader stage. Set it with `lightUniforms`. */
export const LIGHT_GLSL: string = /* glsl */ `
uniform vec3 u_sunDir;
uniform vec3 u_sunBearing;
// Columns: ambient light, direct light, and (flat ground's N.L, the two terms of the shoulder).
// A negative N.L is for pre-lit ground, where every slope counts as flat.
uniform mat3 u_groundLight;
uniform mat3 u_solidLight;

// A minimax fit of pow(light, 1.0 / 2.2), within 0.001 over the lights in use. Roots cost less.
vec3 encodeLight(vec3 light) {
  vec3 root = sqrt(light);
  return 1.0465 * root + sqrt(root) * (0.072 - 0.1185 * root);
}

vec3 sumLight(mat3 light, float skyShare, float normalDotSun, float sunlight) {
  float level = light[2].x;
  float facing = level < 0.0 ? 1.0 : max(normalDotSun, 0.0);
  // What a surface gets beyond flat ground's share is compressed alike in every channel, so that
  // under a strong, low sun it keeps its relief and its hue.
  float excess = max(facing - abs(level), 0.0);
  vec3 direct = light[1] * sunlight;
  vec3 base = min(light[0] * skyShare + direct * (facing - excess), 1.0);
  return encodeLight(base + direct * (excess / (light[2].y + light[2].z * excess)));
}

// Under a light of the caller's own, such as one from a light table.
vec3 groundRadianceUnder(mat3 light, float sunSine, float normalDotSun, float sunlight) {
  // The sky is brighter on the sun's side, which gives shaded and night-time slopes their relief.
  float lean = light[2].x < 0.0 ? 0.0 : 0.45;
  return sumLight(light, 1.0 + lean * (normalDotSun - sunSine), normalDotSun, sunlight);
}

vec3 groundRadiance(float normalDotSun, float sunlight) {
  return groundRadianceUnder(u_groundLight, u_sunDir.z, normalDotSun, sunlight);
}

vec3 solidRadiance(vec3 normal, vec3 up, float sunlight) {
  // A wall sees half of the sky and some lit ground, and more light on the sun's side.
  float skyShare = 0.79 + 0.21 * dot(normal, up) + 0.14 * dot(normal, u_sunBearing);
  return sumLight(u_solidLight, skyShare, dot(normal, u_sunDir), sunlight);
}

vec3 applyRadiance(vec3 authored, vec3 radiance, float emissive) {
  vec3 gain = mix(radiance, vec3(1.0), emissive);
  // Above a gain of 1, the palest colours approach white and do not clip.
  vec3 pale = authored * authored;
  pale *= pale;
  return authored * gain / (1.0 + pale * pale * max(gain - 1.0, 0.0));
}
`;
