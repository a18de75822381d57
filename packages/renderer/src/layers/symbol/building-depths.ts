import { Target, Texture } from '@alpenglow/gl';
import type { Context } from '../../context.ts';
import type { Frame } from '../../frame.ts';
import { drawBuildings } from '../extrusion/draw-buildings.ts';
import { CASTER_PROGRAM } from '../extrusion/caster-program.ts';

/** CSS pixels in a texel. A label needs to know only roughly where a building ends. */
const TEXEL = 2;

/** The depths of the buildings as the eye sees them, for labels that fade behind them. */
export class BuildingDepths {
  readonly #context: Context;
  #target: Target | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** Binds a target of its own. */
  update(frame: Frame): Texture {
    const { gpu, solids } = this.#context;
    const { view, terrain } = frame;
    const [width, height] = [view.width, view.height].map((side) => Math.ceil(side / TEXEL));
    if (this.#target?.width !== width || this.#target.height !== height) {
      this.#target?.destroy();
      const depth = new Texture(gpu, { format: 'DEPTH_COMPONENT24', width, height });
      this.#target = new Target(gpu, { depth });
    }
    this.#target.bind();
    gpu.clear({ depth: true });
    gpu.setState({ depth: 'write', cull: 'back' });
    for (const solid of solids.layers) {
      drawBuildings(this.#context, frame, {
        solid,
        tiles: solid.visible,
        frustum: view.frustum,
        source: CASTER_PROGRAM,
        defines: { SPHERE: view.curvature > 0 },
        uniforms: {
          u_matrix: view.matrix,
          u_surface: view.surface.uniform,
          u_exaggeration: terrain?.exaggeration ?? 0,
          u_footing: [0, 0, 0],
        },
      });
    }
    return this.#target.depth!;
  }
}
