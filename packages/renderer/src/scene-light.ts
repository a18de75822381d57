import type { Uniforms } from '@alpenglow/gl';
import { lightUniforms, sunDirection } from '@alpenglow/lighting';
import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type { Context } from './context.ts';
import type { Frame } from './frame.ts';
import { BuildingShadows } from './layers/extrusion/building-shadows.ts';
import { SceneAir } from './scene-air.ts';
import type { Scene } from './scene-glsl.ts';
import { ShadeTextures } from './surface/shade-textures.ts';

const sine = (degrees: number): number => Math.sin(degrees * RADIANS_PER_DEGREE);
/** Level ground loses the sun while its disc crosses the horizon. */
const LEVEL_SUNSET = [sine(-0.8), sine(0.3)];
/** On terrain each point has its own sunset, and the highest peak's is over by here. */
const LAST_SUNSET = [sine(-4), sine(-3)];

/** The sun, its shadows, the sky and the fog, resolved once a frame for all passes. */
export class SceneLight {
  readonly shades: ShadeTextures;
  readonly #context: Context;
  readonly #air: SceneAir;
  #buildingShadows: BuildingShadows | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#air = new SceneAir(context);
    this.shades = new ShadeTextures(context.gpu);
  }

  /** Whether a frame at rest would improve the shadows. */
  get isUnfinished(): boolean {
    return this.#buildingShadows?.isUnfinished ?? false;
  }

  /** Brings shadow maps and the sky's table up to date. May bind targets of its own. */
  update(frame: Frame): Scene {
    const { view, terrain, environment } = frame;
    const { sun, light, fog, shadows } = environment;
    const uniforms: Uniforms = {
      u_matrix: view.matrix,
      u_surface: view.surface.uniform,
      u_exaggeration: terrain?.exaggeration ?? 0,
      u_eye: view.eye,
    };
    Object.assign(uniforms, this.#air.update(frame));
    this.shades.update(terrain?.shade.tiles ?? []);
    const cast = this.#castShadows(frame);
    if (sun && light) {
      Object.assign(uniforms, lightUniforms(light, sun), cast?.uniforms, {
        u_shadeMaps: this.shades.texture,
        u_shadowStrength: shadows ? shadows.strength : 0,
        u_sunset: [...(shadows ? LAST_SUNSET : LEVEL_SUNSET), ...LEVEL_SUNSET],
      });
    }
    return {
      defines: {
        SPHERE: view.curvature > 0,
        LIT: Boolean(sun),
        FOG: Boolean(fog),
        ...cast?.defines,
      },
      uniforms,
    };
  }

  drawSky(): void {
    this.#air.drawSky();
  }

  #castShadows(frame: Frame): ReturnType<BuildingShadows['update']> | undefined {
    const { sun } = frame.environment;
    if (sun) this.#buildingShadows ??= new BuildingShadows(this.#context);
    const towardsSun = sun && sunDirection(sun);
    const isSunUp = towardsSun && towardsSun[2] > (frame.terrain ? LAST_SUNSET : LEVEL_SUNSET)[0];
    return this.#buildingShadows?.update(frame, isSunUp ? towardsSun : undefined);
  }
}
