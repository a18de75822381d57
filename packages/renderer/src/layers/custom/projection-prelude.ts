import { EARTH_RADIUS } from '@alpenglow/projection';

const withOverloads = (body: string): string => /* glsl */ `
const float PI = 3.141592653589793;
uniform mat4 u_projection_matrix;
${body}
vec4 projectTile(vec2 position) {
  return projectTileWithElevation(position, 0.0);
}

vec4 projectTile(vec2 position, vec2 untranslated) {
  return projectTile(position);
}
`;

const PLANE = /* glsl */ `
float projectLineThickness(float y) {
  return 1.0;
}

vec4 projectTileFor3D(vec2 position, float elevation) {
  return u_projection_matrix * vec4(position, elevation, 1.0);
}

vec4 projectTileWithElevation(vec2 position, float elevation) {
  return projectTileFor3D(position, elevation);
}
`;

const GLOBE = /* glsl */ `
#define GLOBE_RADIUS ${EARTH_RADIUS}
uniform highp vec4 u_projection_tile_mercator_coords;
uniform highp vec4 u_projection_clipping_plane;
uniform highp float u_projection_transition;
uniform mat4 u_projection_fallback_matrix;

// The longitude and the isometric latitude, in radians.
vec2 globeAngles(vec2 position) {
  vec4 tile = u_projection_tile_mercator_coords;
  return (tile.xy + tile.zw * position - 0.5) * vec2(2.0, -2.0) * PI;
}

float projectLineThickness(float y) {
  return mix(1.0, cosh(globeAngles(vec2(0.0, y)).y), u_projection_transition);
}

vec3 projectToSphere(vec2 position) {
  vec2 angles = globeAngles(position);
  return vec3(sin(angles.x), sinh(angles.y), cos(angles.x)) / cosh(angles.y);
}

vec4 projectTileFor3D(vec2 position, float elevation) {
  vec3 onGlobe = projectToSphere(position) * (1.0 + elevation / GLOBE_RADIUS);
  vec4 onPlane = u_projection_fallback_matrix * vec4(position, elevation, 1.0);
  return mix(onPlane, u_projection_matrix * vec4(onGlobe, 1.0), u_projection_transition);
}

// Depth passes the far plane at the horizon, which cuts off the globe's far side.
vec4 projectTileWithElevation(vec2 position, float elevation) {
  vec4 clip = projectTileFor3D(position, elevation);
  vec3 onGlobe = projectToSphere(position) * (1.0 + elevation / GLOBE_RADIUS);
  clip.z = (1.0 - dot(vec4(onGlobe, 1.0), u_projection_clipping_plane)) * clip.w;
  return clip;
}
`;

/** The functions and uniforms that MapLibre documents for a custom layer's vertex shader. */
export const SHADER_DATA = {
  plane: {
    variantName: 'mercator',
    vertexShaderPrelude: withOverloads(PLANE),
    define: '#define PROJECTION_MERCATOR',
  },
  globe: {
    variantName: 'globe',
    vertexShaderPrelude: withOverloads(GLOBE),
    define: '#define GLOBE',
  },
};
