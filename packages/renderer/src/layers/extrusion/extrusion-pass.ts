import { drawScreen, type Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, type TileId } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import type { Scene } from '../../scene-glsl.ts';
import { ScreenTarget } from '../../screen-target.ts';
import type { ShadeTextures } from '../../surface/shade-textures.ts';
import { drawBuildings } from './draw-buildings.ts';
import { COMPOSITE_PROGRAM, EXTRUSION_PROGRAM } from './extrusion-program.ts';
import type { SolidLayer } from './solid-layer.ts';
import { styleLightUniforms } from './style-light.ts';

/** Walls go this many metres, and this many pixels, into the terrain. */
const FOOTING = { metres: 1, pixels: 3 };
/** Pixels by which faces of neighbouring ranks are parted. A GPU snaps vertices to 1/16 at worst. */
const RANK_PIXELS = 0.12;

/** Draws fill-extrusion layers to the canvas. */
export class ExtrusionPass {
  readonly #context: Context;
  readonly #shades: ShadeTextures;
  readonly #translucent: ScreenTarget;

  constructor(context: Context, shades: ShadeTextures) {
    this.#context = context;
    this.#shades = shades;
    this.#translucent = new ScreenTarget(context.gpu, { depth: true });
  }

  follow(frame: Frame): void {
    this.#context.solids.follow(frame);
  }

  draw(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void {
    const context = this.#context;
    const { gpu, solids } = context;
    const canBeHidden =
      Boolean(frame.terrain) || frame.view.curvature > 0 || solids.layers.length > 1;
    for (const { layer } of layers) {
      const solid = solids.of(layer);
      if (!solid?.visible.length) continue;
      // Translucent buildings keep their nearest surface in a target, which is then blended once.
      const target = solid.opacity === 1 ? undefined : this.#translucent.bind();
      if (target) gpu.clear({ color: [0, 0, 0, 0], depth: true });
      this.#drawSolid(frame, solid, scene);
      if (!target) continue;

      gpu.bindCanvas();
      gpu.setState({ blend: 'over', depth: canBeHidden ? 'write' : 'off' });
      const composite = context.program(COMPOSITE_PROGRAM, { DEPTH: canBeHidden });
      composite.use({ u_color: target.color, u_depth: target.depth });
      drawScreen(gpu);
    }
  }

  #drawSolid(frame: Frame, solid: SolidLayer, scene: Scene): void {
    const { view, terrain } = frame;
    const { LIT } = scene.defines;
    const occlusion = solid.value('ambient-occlusion-wall-intensity');
    const radius = solid.value('ambient-occlusion-wall-radius');
    const PATTERN = solid.states('pattern');
    this.#context.gpu.setState({ depth: 'write', cull: 'back' });
    drawBuildings(this.#context, frame, {
      solid,
      tiles: solid.visible,
      frustum: view.frustum,
      source: EXTRUSION_PROGRAM,
      defines: { ...scene.defines, PATTERN, WALL_OCCLUSION: occlusion > 0 && radius > 0 },
      uniforms: {
        ...scene.uniforms,
        ...(!LIT && styleLightUniforms(frame)),
        u_footing: [FOOTING.metres, FOOTING.pixels / view.focalLength, view.distance],
        u_ranking: [...view.eye, (2 * view.near * RANK_PIXELS) / view.focalLength],
        u_occlusion: [occlusion, 1 / radius],
      },
      tileUniforms: ({ id, data }) => ({
        ...(PATTERN && patternUniforms(frame, id, data.buildings!.sourceSquare)),
        u_shadeWindow:
          LIT && terrain ? this.#shades.windowOf(terrain.shade.containing(id), id) : undefined,
      }),
    });
  }
}

function patternUniforms({ view }: Frame, id: TileId, source: Int32Array): Uniforms {
  const wholeZoom = Math.floor(view.camera.zoom);
  const pixels = WORLD_PIXELS * 2 ** (wholeZoom - id.z);
  const corner = [id.x * pixels, id.y * pixels];
  const high = corner.map((value) => Math.floor(value / 65536));
  return {
    u_corner: [...high, ...corner.map((value, axis) => value - high[axis] * 65536)],
    u_toSource: [(source[0] * pixels) / EXTENT, (source[1] * pixels) / EXTENT],
    // MapLibre takes a metre up a wall for a pixel at zoom 16, at any latitude.
    u_patternScale: [pixels / EXTENT, 2 ** (wholeZoom - 16)],
  };
}
