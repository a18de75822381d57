import { Atmosphere } from '@alpenglow/fog-sky';
import type { Uniforms } from '@alpenglow/gl';
import { lightUniforms, sunDirection } from '@alpenglow/lighting';
import { RADIANS_PER_DEGREE, type Surface } from '@alpenglow/projection';
import { ShadowCascades } from '@alpenglow/shadows';
import type { Context } from './context.ts';
import type { Frame } from './frame.ts';
import { shadowCasters } from './layers/extrusion/shadow-casters.ts';
import type { Scene } from './scene-glsl.ts';
import { ShadeTextures } from './surface/shade-textures.ts';

const sine = (degrees: number): number => Math.sin(degrees * RADIANS_PER_DEGREE);
/** Level ground loses the sun while its disc crosses the horizon. */
const LEVEL_SUNSET = [sine(-0.8), sine(0.3)];
/** On terrain each point has its own sunset, and the highest peak's is over by here. */
const LAST_SUNSET = [sine(-4), sine(-3)];
/** Metres that the camera may travel before cached shadows get a new frame of reference. */
const ANCHOR_RANGE = 20_000;

/** The sun, its shadows, the sky and the fog, resolved once a frame for all passes. */
export class SceneLight {
  readonly shades: ShadeTextures;
  readonly #context: Context;
  #atmosphere: Atmosphere | undefined;
  #cascades: ShadowCascades | undefined;
  #anchor: Surface | undefined;
  #anchors = 0;

  constructor(context: Context) {
    this.#context = context;
    this.shades = new ShadeTextures(context.gpu);
  }

  /** Brings shadow maps and the sky's table up to date. May bind targets of its own. */
  update(frame: Frame): Scene {
    const { view, terrain, environment } = frame;
    const { sun, light, sky, fog, shadows } = environment;
    const uniforms: Uniforms = {
      u_matrix: view.matrix,
      u_surface: view.surface.uniform,
      u_exaggeration: terrain?.exaggeration ?? 0,
      u_eye: view.eye,
    };
    if (sky || fog) this.#atmosphere ??= new Atmosphere(this.#context.gpu);
    this.#atmosphere?.update({ view, sun, light, sky, fog });
    if (fog) Object.assign(uniforms, this.#atmosphere!.fogUniforms);
    if (sun && light) {
      this.shades.update(terrain?.shade.tiles ?? []);
      Object.assign(uniforms, lightUniforms(light, sun), this.#castShadows(frame), {
        u_shadeMaps: this.shades.texture,
        u_shadowStrength: shadows ? shadows.strength : 0,
        u_sunset: [...(shadows ? LAST_SUNSET : LEVEL_SUNSET), ...LEVEL_SUNSET],
      });
    }
    return {
      defines: { SPHERE: view.curvature > 0, LIT: Boolean(sun), FOG: Boolean(fog) },
      uniforms,
    };
  }

  drawSky(): void {
    this.#atmosphere?.drawSky();
  }

  #castShadows(frame: Frame): Uniforms {
    const { view, environment } = frame;
    const { sun, shadows: options } = environment;
    const cascades = (this.#cascades ??= new ShadowCascades(this.#context.gpu));
    const towardsSun = sunDirection(sun!);
    const isSunUp = towardsSun[2] > (frame.terrain ? LAST_SUNSET : LEVEL_SUNSET)[0];
    const casters = options && isSunUp ? shadowCasters(this.#context, frame) : undefined;
    if (!options || !casters) {
      cascades.release();
      return cascades.uniforms;
    }
    const { surface } = view;
    const anchor = this.#anchor;
    const travel = anchor && Math.hypot(anchor.x - surface.x, anchor.y - surface.y);
    if (
      anchor?.curvature !== surface.curvature ||
      travel! * surface.metresPerWorld > ANCHOR_RANGE
    ) {
      this.#anchor = surface;
      this.#anchors++;
    }
    cascades.update(
      {
        view,
        sunDirection: towardsSun,
        heightRange: casters.heightRange,
        toStable: surface.transformTo(this.#anchor!),
        revision: `${this.#anchors} ${casters.revision}`,
        options,
      },
      (matrix) => casters.draw(matrix, towardsSun),
    );
    return cascades.uniforms;
  }
}
