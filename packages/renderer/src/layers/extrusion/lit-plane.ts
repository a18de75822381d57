import { Geometry, type Gpu, type Target, type Uniforms } from '@alpenglow/gl';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import type { Scene } from '../../scene-glsl.ts';
import { sunSpread } from '../../surface/wide-light.ts';
import { coverOf } from './cover.ts';
import { LIT_PLANE_PROGRAM, PLANE_CELLS } from './lit-plane-program.ts';
import type { SolidLayer } from './solid-layer.ts';

/** The light is encoded with the power 1 / 2.2, and the shader takes a square root. */
const TINT_POWER = 2 / 2.2;
const LUMA = [0.2126, 0.7152, 0.0722];

/** How a frame's layers are split round the buildings that are lit together with the ground. */
export interface PlanePlan {
  /** Painted into the ground's picture. */
  under: FrameLayer[];
  solids: SolidLayer[];
  /** Drawn as in any other frame. */
  over: FrameLayer[];
}

const isOfType =
  (...types: string[]) =>
  ({ layer }: FrameLayer): boolean =>
    types.includes(layer.style.type);

/**
 * In a city, buildings hide each other and most of the ground, and each hidden pixel would look up
 * its shadow in vain. Where level ground fills the screen, one pass can light all that shows.
 */
export function planLitPlane(
  { solids, customShaders }: Context,
  frame: Frame,
  scene: Scene,
): PlanePlan | undefined {
  const { view, terrain, layers } = frame;
  const isLevel = !terrain && view.curvature === 0 && sunSpread(view, frame.environment) === 0;
  const [first] = solids.layers;
  if (!isLevel || !scene.defines.CASCADES || coverOf(first.opacity) < 1) return undefined;
  // A custom fog needs each surface's own colour and place.
  if (first.screenOcclusion > 0 || customShaders?.hasFog) return undefined;
  const start = layers.findIndex(({ layer }) => layer === first.layer);
  if (layers.slice(0, start).some(isOfType('custom'))) return undefined;
  const above = layers.slice(start).findIndex(isOfType('custom', 'circle', 'symbol'));
  const end = above < 0 ? layers.length : start + above;
  const under = layers.slice(0, end).filter((layer) => !isOfType('fill-extrusion')(layer));
  const together = solids.layers.filter(
    (solid) => solid === first || (first.isDirect && solid.isDirect),
  );
  const others = solids.layers.filter((solid) => !together.includes(solid));
  const isLeft = (layer: FrameLayer, index: number): boolean =>
    isOfType('fill-extrusion')(layer)
      ? others.some((solid) => solid.layer === layer.layer)
      : index >= end;
  return { under, solids: together, over: layers.filter(isLeft) };
}

function screenGrid(gpu: Gpu): Geometry {
  const side = PLANE_CELLS + 1;
  const nodes = new Float32Array(2 * side ** 2).map((_, i) => {
    const step = i & 1 ? Math.floor((i >> 1) / side) : (i >> 1) % side;
    return (2 * step) / PLANE_CELLS - 1;
  });
  const indices = new Uint16Array(6 * PLANE_CELLS ** 2).map((_, i) => {
    const cell = Math.floor(i / 6);
    return cell + Math.floor(cell / PLANE_CELLS) + [0, 1, side, side, 1, side + 1][i % 6];
  });
  const attributes = [{ location: 0, size: 2, type: 'FLOAT', offset: 0 }] as const;
  return new Geometry(gpu, { streams: [{ data: nodes, stride: 8, attributes }], indices });
}

/** Draws to the bound target, from the ground's unlit picture and the buildings' deferred one. */
export function drawLitPlane(
  context: Context,
  { view }: Frame,
  scene: Scene,
  { plan, ground, solids }: { plan: PlanePlan; ground: Target; solids: Target },
): void {
  const { gpu } = context;
  // Labels are never tested against it.
  const DEPTH = !plan.over.every(isOfType('symbol'));
  gpu.setState({ depth: DEPTH ? 'write' : 'off' });
  context.program(LIT_PLANE_PROGRAM, { ...scene.defines, DEPTH }).use(scene.uniforms, {
    ...lightAxesUniforms(scene.uniforms, view.eye),
    u_sunTint: sunTint(scene.uniforms.u_solidLight as number[]),
    u_rayBasis: view.rayBasis,
    u_viewpoint: view.eye,
    u_unproject: [1 / view.near, 1 / view.far - 1 / view.near],
    u_opacity: plan.solids[0].opacity,
    u_ground: ground.color,
    u_solidColor: solids.color,
    u_solidDepth: solids.depth,
  });
  context.cache.obtain(LIT_PLANE_PROGRAM, () => screenGrid(gpu)).draw();
}

function lightAxesUniforms({ u_shadowAxes }: Uniforms, eye: readonly number[]): Uniforms {
  const axes = u_shadowAxes as number[] | undefined;
  if (!axes) return {};
  const along = (axis: number): number =>
    eye.reduce((sum, part, i) => sum + part * axes[3 * axis + i], 0);
  return { u_lightEye: [0, 1, 2].map(along), u_lightUp: [axes[5], axes[8]] };
}

/** From a light's columns: ambient, then direct. */
function sunTint(light: readonly number[]): number[] {
  const ratios = LUMA.map((_, i) => ((light[3 + i] + 1e-4) / (light[i] + 1e-4)) ** TINT_POWER);
  // The weights are those that keep the luminance of a deep shadow.
  const scale = LUMA.reduce((sum, weight, i) => sum + weight / Math.sqrt(ratios[i]), 0) ** 2;
  return ratios.map((ratio) => ratio * scale);
}
