import { SCREEN_VERTEX_GLSL, drawScreen, type ProgramSource, type Texture } from '@alpenglow/gl';
import { stateOf, type Batch, type GroundJob } from './batches.ts';
import { BLEND_FUNCTIONS_GLSL, BLEND_MODES } from './blend-modes.ts';
import { scratch } from './offscreen.ts';

const fragment = (mixed: string): string => /* glsl */ `
${BLEND_FUNCTIONS_GLSL}
uniform sampler2D u_layer;
uniform sampler2D u_backdrop;
uniform float u_opacity;
uniform bool u_isLit;
out vec4 color;

void main() {
  color = texelFetch(u_layer, ivec2(gl_FragCoord.xy), 0) * u_opacity;
#ifdef BLEND
  vec4 backdrop = texelFetch(u_backdrop, ivec2(gl_FragCoord.xy), 0);
  // Lit ground is opaque, and its alpha means something else.
  float cover = u_isLit ? 1.0 : backdrop.a;
  vec3 b = min(backdrop.rgb / max(cover, 1e-6), 1.0);
  vec3 s = min(color.rgb / max(color.a, 1e-6), 1.0);
  color.rgb = mix(s, ${mixed}, cover) * color.a;
#endif
}
`;

function programOf(blend: string): ProgramSource {
  const mixed = BLEND_MODES[blend] ?? 's';
  return { name: `${blend} blend`, vertex: SCREEN_VERTEX_GLSL, fragment: fragment(mixed) };
}

function copyBackdrop(job: GroundJob): Texture {
  const { gl } = job.context.gpu;
  const { width, height } = job.canvas;
  const { texture } = scratch(job, 'backdrop', { format: 'RGBA8', width, height });
  gl.bindTexture(texture.target, texture.handle);
  gl.copyTexSubImage2D(texture.target, 0, 0, 0, 0, 0, width, height);
  return texture;
}

/** Has `draw` paint a layer on its own, then lays it over the bound target as one picture. */
export function composite(job: GroundJob, batch: Batch, draw: () => void): void {
  const { context } = job;
  const { gpu } = context;
  const { width, height } = job.canvas;
  const { opacity, blend } = batch.compositing!;
  const layer = scratch(job, 'layer', { format: 'RGBA8', width, height }).paint(job, () => {
    gpu.setState({ blend: 'over' });
    draw();
  });
  const isLit = batch.emissive !== undefined;
  // Only the hardware's sum also adds the alphas.
  const isSum = blend === 'plus-lighter' && !isLit;
  const isMixed = blend !== 'normal' && !isSum;
  const backdrop = isMixed ? copyBackdrop(job) : undefined;
  gpu.setState(isSum ? { blend: 'add' } : stateOf(batch));
  context
    .program(programOf(blend), { BLEND: isMixed })
    .use({ u_layer: layer, u_backdrop: backdrop, u_opacity: opacity, u_isLit: Number(isLit) });
  drawScreen(gpu);
}
