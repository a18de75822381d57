import type { Uniforms } from '@alpenglow/gl';
import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type { Color } from '@alpenglow/style';
import type { Frame } from '../../frame.ts';

/** MapLibre's model, which styles with no sun were made under. */
export const STYLE_LIGHT_GLSL: string = /* glsl */ `
// The way to the light, and its intensity.
uniform vec4 u_lightPosition;
// Columns: the directional light's colour, the ambient light, and the least that a colour can be.
uniform mat3 u_lightColors;

// A ramp of 1 or more leaves the colour alone. A smaller one darkens it, down to a limit.
vec3 styleLight(vec3 color, vec3 normal, float ramp, float ambientShare) {
  float intensity = u_lightPosition.w;
#ifdef PATTERN
  float luminance = 0.5;
#else
  float luminance = dot(color, vec3(0.2126, 0.7152, 0.0722));
  color += 0.03;
#endif
  float peak = max(1.0 - luminance + intensity, 1.0);
  float direct = (peak - 1.0 + intensity) * clamp(dot(normal, u_lightPosition.xyz), 0.0, 1.0);
  vec3 light = u_lightColors[0] * direct + u_lightColors[1] * ambientShare;
  float gradient = clamp(ramp, mix(0.98, 0.7, intensity), 1.0);
  return clamp(color * light * gradient, u_lightColors[2], vec3(1.0));
}
`;

export function styleLightUniforms({ rootLight, view: { camera } }: Frame): Uniforms {
  const [radius, azimuth, polar] = rootLight.value<number[]>('position', camera);
  const followsScreen = rootLight.value<string>('anchor', camera) === 'viewport';
  const turn = (azimuth + (followsScreen ? camera.bearing : 0)) * RADIANS_PER_DEGREE;
  const tilt = polar * RADIANS_PER_DEGREE;
  const level = radius * Math.sin(tilt);
  const intensity = rootLight.value('intensity', camera);
  const color = rootLight.value<Color>('color', camera);
  const ambient = rootLight.value<Color | undefined>('ambient-color', camera);
  const ambientIntensity = rootLight.value<number | undefined>('ambient-intensity', camera);
  const channels = ({ r, g, b }: Color): number[] => [r, g, b];
  // Unless the style has an ambient light of its own, shade takes the light's opposite colour.
  const floor = (ambient ?? ambientIntensity ?? false) === false ? 0.3 : 0;
  return {
    u_lightPosition: [
      level * Math.sin(turn),
      level * Math.cos(turn),
      radius * Math.cos(tilt),
      intensity,
    ],
    u_lightColors: [
      ...channels(color),
      ...channels(ambient ?? color).map((value) => value * (ambientIntensity ?? 1 - intensity)),
      ...channels(color).map((value) => floor * (1 - value)),
    ],
  };
}
