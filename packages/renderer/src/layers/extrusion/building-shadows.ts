import type { Uniforms } from '@alpenglow/gl';
import type { Surface, Vec3 } from '@alpenglow/projection';
import { ShadowCascades } from '@alpenglow/shadows';
import type { Context } from '../../context.ts';
import type { Frame } from '../../frame.ts';
import { ShadowCasters } from './shadow-casters.ts';

/** Metres that the camera may travel before cached shadows get a new frame of reference. */
const ANCHOR_RANGE = 20_000;

/** The shadow map of all buildings. */
export class BuildingShadows {
  readonly #cascades: ShadowCascades;
  readonly #casters: ShadowCasters;
  #anchor: Surface | undefined;

  constructor(context: Context) {
    this.#cascades = new ShadowCascades(context.gpu);
    this.#casters = new ShadowCasters(context);
  }

  /** Whether a frame at rest would improve it. */
  get isUnfinished(): boolean {
    return this.#casters.isUnfinished;
  }

  /** Gives the uniforms of the receivers. With no `towardsSun`, nothing casts. */
  update(frame: Frame, towardsSun: Vec3 | undefined): Uniforms {
    const [cascades, casters] = [this.#cascades, this.#casters];
    const { view } = frame;
    const { surface } = view;
    const options = towardsSun && frame.environment.shadows;
    const anchor = this.#anchor;
    const travel = anchor && Math.hypot(anchor.x - surface.x, anchor.y - surface.y);
    const isLost =
      anchor?.curvature !== surface.curvature || travel! * surface.metresPerWorld > ANCHOR_RANGE;
    if (isLost) this.#anchor = surface;
    if (isLost) casters.forget();
    if (options) casters.follow(frame);
    if (!options || casters.casters.length === 0) {
      casters.forget();
      cascades.release();
      return cascades.uniforms;
    }
    const { heightRange, revision } = casters;
    const toStable = surface.transformTo(this.#anchor!);
    cascades.update(
      { view, sunDirection: towardsSun, heightRange, toStable, revision, options },
      (matrix, missing) => casters.draw(frame, matrix, missing, towardsSun),
      casters.casters,
    );
    return cascades.uniforms;
  }
}
