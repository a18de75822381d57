import { drawScreen, type Target } from '@alpenglow/gl';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import { rareParts } from '../../rare-parts.ts';
import type { Scene } from '../../scene-glsl.ts';
import { ScreenTarget } from '../../screen-target.ts';
import type { ShadeTextures } from '../../surface/shade-textures.ts';
import type { GroundJob } from '../../ground/batches.ts';
import { COMPOSITE_PROGRAM } from './composite-program.ts';
import { contactBatch, drawContactShadows } from './contact-shadows.ts';
import { coverOf } from './cover.ts';
import { drawBuildings } from './draw-buildings.ts';
import { EXTRUSION_PROGRAM } from './extrusion-program.ts';
import { patternUniforms } from './pattern.ts';
import type { SolidLayer } from './solid-layer.ts';
import { styleLightUniforms } from './style-light.ts';

/** Walls go this many metres, and this many pixels, into the terrain. */
const FOOTING = { metres: 1, pixels: 3 };
/**
 * Pixels by which faces of neighbouring ranks are parted. A GPU snaps vertices to 1/16 at worst.
 */
const RANK_PIXELS = 0.12;

/** Draws fill-extrusion layers to the canvas. */
export class ExtrusionPass {
  readonly #context: Context;
  readonly #shades: ShadeTextures;
  readonly #aside: ScreenTarget;
  /** The layer that `drawCover` has left in the target. */
  #inTarget: { solid: SolidLayer; target: Target } | undefined;

  constructor(context: Context, shades: ShadeTextures) {
    this.#context = context;
    this.#shades = shades;
    this.#aside = new ScreenTarget(context.gpu, { depth: true });
  }

  follow(frame: Frame): void {
    this.#inTarget = undefined;
    this.#context.solids.follow(frame);
  }

  /**
   * Draws layers with no shadows, for `drawLitPlane`. Between them, alpha is the contact shadow.
   */
  drawDeferred(job: GroundJob, solids: readonly SolidLayer[], scene: Scene): Target {
    const { frame } = job;
    const target = this.#drawAside(frame, [], scene);
    job.context.gpu.setState({});
    const contacts = frame.layers.flatMap((layer) => contactBatch(layer, frame) ?? []);
    for (const [index, batch] of contacts.entries()) {
      if (index === 1) job.context.gpu.setState({ blend: 'max' });
      drawContactShadows(job, batch);
    }
    const deferred = { ...scene, defines: { ...scene.defines, DEFERRED: true } };
    for (const solid of solids) this.#drawSolid(frame, solid, deferred);
    return target;
  }

  /**
   * Draws the first translucent layer ahead of the ground, which must know where it is covered.
   * Gives the scene for the ground.
   */
  drawCover(frame: Frame, scene: Scene, ground: Scene): Scene {
    const solid = this.#context.solids.layers.find(({ isDirect }) => !isDirect);
    const cover = coverOf(solid?.opacity ?? 0);
    if (!scene.defines.CASCADES || !solid || cover === 0) return ground;
    const target = this.#drawAside(frame, [solid], scene);
    this.#inTarget = { solid, target };
    return {
      defines: { ...ground.defines, COVERED: true },
      uniforms: { ...ground.uniforms, u_cover: cover, u_coverDepth: target.depth },
    };
  }

  draw(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void {
    const context = this.#context;
    const { gpu, solids } = context;
    const canBeHidden =
      Boolean(frame.terrain) || frame.view.curvature > 0 || solids.layers.length > 1;
    for (const { layer } of layers) {
      const solid = solids.of(layer);
      if (!solid?.visible.length) continue;
      if (solid.isDirect) {
        this.#drawSolid(frame, solid, scene);
        continue;
      }
      // Translucent buildings keep their nearest surface in a target, which is then blended once.
      const target =
        this.#inTarget?.solid === solid
          ? this.#inTarget.target
          : this.#drawAside(frame, [solid], scene);
      gpu.bindCanvas();
      gpu.setState({ blend: 'over', depth: canBeHidden ? 'write' : 'off' });
      if (solid.screenOcclusion > 0 && rareParts.screenOcclusion) {
        rareParts.screenOcclusion.drawOccluded(context, frame, solid, target);
        continue;
      }
      const composite = context.program(COMPOSITE_PROGRAM, { DEPTH: canBeHidden });
      composite.use({ u_color: target.color, u_depth: target.depth });
      drawScreen(gpu);
    }
  }

  #drawAside(frame: Frame, solids: readonly SolidLayer[], scene: Scene): Target {
    const target = this.#aside.bind();
    this.#context.gpu.clear({ color: [0, 0, 0, 0], depth: true });
    for (const solid of solids) this.#drawSolid(frame, solid, scene);
    return target;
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
