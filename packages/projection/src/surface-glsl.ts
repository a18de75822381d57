/**
 * The GLSL twins of `Surface.place` and `Surface.frame`, where the formula is explained. `surface`
 * is `Surface.uniform`, and `offset` a Mercator position minus the surface's origin: subtract on
 * the CPU. Define SPHERE for any curvature above 0.
 */
export const SURFACE_GLSL = /* glsl */ `
#ifdef SPHERE

// surface = (metres per Mercator unit, radians per Mercator unit, exp(psi0), sin(latitude0))

// (sin x, sinh y, cos x - 1, cosh y - 1). The built-ins may err by 2^-11, which is kilometres,
// so this takes Taylor series at a sixteenth of the angles and doubles them four times.
vec4 surfaceTrig(vec2 angles) {
  const vec2 SIGN = vec2(-1.0, 1.0);
  vec2 a = angles / 16.0;
  vec2 q = SIGN * a * a;
  vec2 odd = a + a * q * (1.0 / 6.0 + q * (1.0 / 120.0 + q * (1.0 / 5040.0)));
  vec2 even = q * (0.5 + q * (1.0 / 24.0 + q * (1.0 / 720.0 + q * (1.0 / 40320.0))));
  vec4 trig = vec4(odd, even);
  trig = 2.0 * trig.xyxy * vec4(1.0 + trig.zw, SIGN * trig.xy);
  trig = 2.0 * trig.xyxy * vec4(1.0 + trig.zw, SIGN * trig.xy);
  trig = 2.0 * trig.xyxy * vec4(1.0 + trig.zw, SIGN * trig.xy);
  return 2.0 * trig.xyxy * vec4(1.0 + trig.zw, SIGN * trig.xy);
}

float surfaceCosLatitude(float expPsi) {
  return 2.0 / (expPsi + 1.0 / expPsi);
}

// The unit normal minus (0, 0, 1).
vec3 surfaceLean(vec4 surface, vec4 trig) {
  float unsignedGain = trig.w + abs(trig.y);
  float expDelta = trig.y < 0.0 ? 1.0 / (1.0 + unsignedGain) : 1.0 + unsignedGain;
  float gain = trig.y < 0.0 ? -unsignedGain * expDelta : unsignedGain;
  float expPsi = surface.z * expDelta;
  float cosOrigin = surfaceCosLatitude(surface.z);
  float north = 0.5 * cosOrigin * gain * (surface.z + 1.0 / expPsi) - surface.w * trig.z;
  float drop = cosOrigin * (0.5 * gain * gain / expDelta - trig.z);
  return surfaceCosLatitude(expPsi) * vec3(trig.x, north, -drop);
}

vec3 placeOnSurface(vec4 surface, vec2 offset, float height) {
  vec4 trig = surfaceTrig(vec2(offset.x, -offset.y) * surface.y);
  float radius = surface.x / (surface.y * surfaceCosLatitude(surface.z));
  return (radius + height) * surfaceLean(surface, trig) + vec3(0.0, 0.0, height);
}

mat3 surfaceFrame(vec4 surface, vec2 offset) {
  vec4 trig = surfaceTrig(vec2(offset.x, -offset.y) * surface.y);
  vec3 east = vec3(1.0 + trig.z, surface.w * trig.x, -surfaceCosLatitude(surface.z) * trig.x);
  vec3 up = surfaceLean(surface, trig) + vec3(0.0, 0.0, 1.0);
  return mat3(east, cross(up, east), up);
}

#else

vec3 placeOnSurface(vec4 surface, vec2 offset, float height) {
  return vec3(vec2(offset.x, -offset.y) * surface.x, height);
}

mat3 surfaceFrame(vec4 surface, vec2 offset) {
  return mat3(1.0);
}

#endif
`;
