import type { ProgramSource } from '@alpenglow/gl';
import { SCENE_VERTEX_GLSL } from '../../scene-glsl.ts';
import { SOLID_GLSL } from './solid-glsl.ts';

/** Writes depth alone, for a shadow map. */
export const CASTER_PROGRAM: ProgramSource = {
  name: 'caster',
  vertex: /* glsl */ `
${SCENE_VERTEX_GLSL}
${SOLID_GLSL}

void main() {
  Solid solid = readSolid();
  gl_Position = solid.opacity > 0.0 ? u_matrix * vec4(solid.position, 1.0) : vec4(0.0);
}
`,
  fragment: 'void main() {}',
};
