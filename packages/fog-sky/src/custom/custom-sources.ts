import type { ProgramSource } from '@alpenglow/gl';
import { FOG_GLSL } from '../fog-glsl.ts';
import { SKY_PROGRAM } from '../sky-program.ts';
import { DEFAULT_GLSL, FOG_HELPERS_GLSL, SKY_HELPERS_GLSL } from './helpers-glsl.ts';

/** In place of the fog itself, the vertex stage hands on the point that it was asked about. */
const NOTE_POINT_GLSL = /* glsl */ `
out vec4 v_fogPoint;

vec4 notePoint(vec3 fromEye, float heightM) {
  v_fogPoint = vec4(fromEye, heightM);
  return vec4(0.0);
}
#define fogAt notePoint
`;

/** A fragment shader whose `main` is now `hostMain`, for another to call. */
function asHost(fragment: string): string {
  return `#define main hostMain\n${fragment}\n#undef main\n${FOG_HELPERS_GLSL}`;
}

function completed(fog: string): string {
  const code = fog.replaceAll(/\/\/.*|\/\*[^]*?\*\//g, '');
  const missing = Object.entries(DEFAULT_GLSL).filter(([name]) => !code.includes(name));
  return `${missing.map(([, glsl]) => glsl).join('')}\n${fog}\n`;
}

/**
 * A program that calls `fogAt` for each vertex, changed to call `applyFog` for each fragment.
 * One whose name says that it draws labels also fades by `fogLabelFade`.
 */
export function withFog(source: ProgramSource, fog: string): ProgramSource | undefined {
  const [before, after] = source.vertex.split(FOG_GLSL);
  const output = /\bout vec4 (\w+);/.exec(source.fragment)?.[1];
  if (!output || !after?.includes('fogAt(')) return undefined;
  const defines = { ...source.defines, FOG_LABEL: source.name.includes('label') };
  const fragment = /* glsl */ `${asHost(source.fragment)}
in vec4 v_fogPoint;
${completed(fog)}
void main() {
  hostMain();
  float metres = length(v_fogPoint.xyz);
  vec3 dir = v_fogPoint.xyz / metres;
  ${output} = applyFog(${output}, dir, metres * uFogParams.z, v_fogPoint.w);
#ifdef FOG_LABEL
  ${output} *= fogLabelFade();
#endif
}
`;
  return { ...source, vertex: before + FOG_GLSL + NOTE_POINT_GLSL + after, fragment, defines };
}

/** The sky's program, with a custom sky, a custom fog, or both. */
export function customSky(sky: string | undefined, fog: string | undefined): ProgramSource {
  const fragment = /* glsl */ `${asHost(SKY_PROGRAM.fragment)}
const vec4 v_fogPoint = vec4(0.0);
${completed(fog ?? '')}
#ifdef CUSTOM_SKY
${SKY_HELPERS_GLSL}
${sky ?? ''}
#endif

void main() {
  vec3 rayDir = normalize(v_ray);
#ifdef CUSTOM_SKY
  color = skyColor(rayDir);
  color.rgb *= color.a;
#else
  hostMain();
#endif
  color = skyFog(color, rayDir);
}
`;
  return { ...SKY_PROGRAM, fragment, defines: { CUSTOM_SKY: sky !== undefined } };
}

/** The least program with fog, for trying a shader before any layer depends on it. */
export const FOG_PROBE: ProgramSource = {
  name: 'label',
  vertex: `${FOG_GLSL}\nvoid main() { gl_Position = fogAt(vec3(1.0), 0.0); }`,
  fragment: 'out vec4 color;\nvoid main() { color = vec4(1.0); }',
};
