import { TERRAIN_SHADE_GLSL } from '@alpenglow/elevation';
import { Program, type ProgramSource } from '@alpenglow/gl';
import type { Context } from '../context.ts';
import type { Frame } from '../frame.ts';
import { surfaceProgram } from './surface-program.ts';

const NAME = 'terrain';
/** An app's names may clash with those of either. */
const TRIED_VARIANTS: Record<string, boolean>[] = [{}, { LIT: true, FOG: true, WIDE: true }];

const wrap = (shader: string): string => /* glsl */ `
#ifndef LIT
${TERRAIN_SHADE_GLSL}
#endif
uniform vec3 u_hookEye;
in vec4 v_ground;

struct Ground {
  vec3 color;
  float height;
  vec3 normal;
  float distance;
};

${shader}

vec4 hookedColor(vec4 baked, vec4 shade) {
  float range = length(v_ground.xyz - u_hookEye);
#ifdef LIT
  return vec4(surfaceColor(Ground(baked.rgb, v_ground.w, terrainNormal(shade), range)), baked.a);
#else
  vec3 onWhite = baked.rgb + 1.0 - baked.a;
  return vec4(surfaceColor(Ground(onWhite, v_ground.w, terrainNormal(shade), range)), 1.0);
#endif
}
`;

/** The ground's program with the app's terrain shader in it. */
export class SurfaceHook {
  readonly #context: Context;
  #shader: string | undefined;
  #source: ProgramSource | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Nothing if there is no such shader, or if it does not build, which is reported once. */
  sourceFor({ terrain }: Frame): ProgramSource | undefined {
    const shader = terrain?.shader;
    if (shader === this.#shader) return this.#source;
    this.#shader = shader;
    this.#context.forgetPrograms(NAME);
    this.#source = shader === undefined ? undefined : surfaceProgram(NAME, wrap(shader));
    for (const variant of TRIED_VARIANTS) {
      if (!this.#source) break;
      const defines = { ...variant, DRAPED: true, HOOK: true };
      const program = new Program(this.#context.gpu, { ...this.#source, defines });
      try {
        program.use();
      } catch (error) {
        this.#source = undefined;
        // A listener must not run in the middle of a frame.
        queueMicrotask(() => this.#context.onError(error as Error));
      }
      program.destroy();
    }
    return this.#source;
  }
}
