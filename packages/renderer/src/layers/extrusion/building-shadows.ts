import type { Uniforms } from '@alpenglow/gl';
import type { Surface, Vec3 } from '@alpenglow/projection';
import { ShadowCascades, shadowDefines, type ShadowOptions } from '@alpenglow/shadows';
import type { Context } from '../../context.ts';
import type { Frame } from '../../frame.ts';
import { rareParts } from '../../rare-parts.ts';
import { ShadowCasters } from './shadow-casters.ts';

/** Metres that the camera may travel before cached shadows get a new frame of reference. */
const ANCHOR_RANGE = 20_000;

/** The shadow map of all buildings and bridges. */
export class BuildingShadows {
  readonly #context: Context;
  readonly #cascades: ShadowCascades;
  readonly #casters: ShadowCasters;
  #anchor: Surface | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.#cascades = new ShadowCascades(context.gpu);
    this.#casters = new ShadowCasters(context);
  }

  /** Whether a frame at rest would improve it. */
  get isUnfinished(): boolean {
    return this.#casters.isUnfinished;
  }

  /** Gives the receivers' variant and uniforms. With no `towardsSun`, nothing casts. */
  update(
    frame: Frame,
    towardsSun: Vec3 | undefined,
  ): { defines: Record<string, boolean>; uniforms: Uniforms } {
    const options = frame.environment.shadows;
    // The variant and the pages stay through the night, so that moving the hour makes nothing anew.
    const hasCasters = frame.decks || this.#context.solids.layers.some((solid) => solid.casts);
    const canCast = hasCasters && options;
    if (canCast && towardsSun) this.#draw(frame, options, towardsSun);
    else {
      this.#casters.forget();
      if (canCast) this.#cascades.pause();
      else this.#cascades.release();
    }
    const defines = canCast ? { CASCADES: true, ...shadowDefines(options) } : {};
    return { defines, uniforms: this.#cascades.uniforms };
  }

  #draw(frame: Frame, options: ShadowOptions, towardsSun: Vec3): void {
    const [cascades, casters] = [this.#cascades, this.#casters];
    const { view } = frame;
    const { surface } = view;
    const anchor = this.#anchor;
    const travel = anchor && Math.hypot(anchor.x - surface.x, anchor.y - surface.y);
    const isLost =
      anchor?.curvature !== surface.curvature || travel! * surface.metresPerWorld > ANCHOR_RANGE;
    if (isLost) {
      this.#anchor = surface;
      casters.forget();
    }
    casters.follow(frame);
    const decks = rareParts.bridges?.deckCasters(this.#context, frame);
    if (casters.casters.length === 0 && !decks) return cascades.pause();
    const [low, high] = decks?.heightRange ?? casters.heightRange;
    const heightRange = [
      Math.min(low, casters.heightRange[0]),
      Math.max(high, casters.heightRange[1]),
    ] as const;
    const revision = `${casters.revision} ${decks?.revision}`;
    const toStable = surface.transformTo(this.#anchor!);
    cascades.update(
      { view, sunDirection: towardsSun, heightRange, toStable, revision, options },
      (matrix, missing) => {
        casters.draw(
          frame,
          matrix,
          missing.filter((caster) => caster !== 'decks'),
          towardsSun,
        );
        if (missing.includes('decks')) decks?.draw(matrix);
      },
      [...casters.casters, 'decks' as const],
    );
  }
}
