import type { Uniforms } from '@alpenglow/gl';
import type { CascadeFit, CascadeFrame } from './cascade-fitter.ts';
import { dot } from './light-space.ts';

/** Stands for a depth that nothing reaches, or that everything does. */
const FAR = 1e9;
const NEAR = 1e-9;

/** Puts every point past the end of the shadows. */
export const NO_SHADOWS: Uniforms = { u_shadowReach: [0, 0, 0, 1], u_shadowSplits: [1, 1, 1, 1] };

/**
 * The numbers that the receivers read. Their coordinate is light space without its translation,
 * which may be too large for 32 bits and goes into each page's shift.
 */
export function receiverUniforms({ light, cascades }: CascadeFit, frame: CascadeFrame): Uniforms {
  const { view, options } = frame;
  const { rows } = light;
  const end = options.distance * view.distance;
  const viewDepth = [...view.forward, -dot(view.forward, view.eye)].map((value) => value / end);
  const starts = [FAR, FAR, FAR, FAR];
  const offsets = [0, 0, 0, 0];
  const pageScales = [0, 0, 0, 0];
  const depthScales = [0, 0, 0, 0];
  const shifts = new Float32Array(16);
  cascades.forEach(({ layer, depths, page: { centre, half } }, i) => {
    const texel = (2 * half[0]) / options.mapSize;
    const shift = (axis: number, bias = 0): number =>
      0.5 + (0.5 * (rows[axis][3] - centre[axis] - bias)) / half[axis];
    starts[i] = i < cascades.length - 1 ? depths[0] / end : NEAR;
    offsets[i] = options.normalOffset * texel;
    pageScales[i] = 0.5 / half[0];
    depthScales[i] = 0.5 / half[2];
    // The slope bias is nil on a face that looks straight at the sun, so a little is constant.
    shifts.set([shift(0), shift(1), layer, shift(2, (options.bias * texel) / 4)], 4 * i);
  });
  return {
    u_shadowAxes: rows.flatMap((row) => row.slice(0, 3)),
    u_shadowViewDepth: viewDepth,
    u_shadowSplits: starts,
    u_shadowOffsets: offsets,
    u_shadowReach: [...light.measure([viewDepth[0], viewDepth[1], viewDepth[2]]), viewDepth[3]],
    u_shadowStarts: starts,
    u_shadowEnds: [FAR, ...starts.slice(0, 3)],
    u_shadowPageShifts: shifts,
    u_shadowPageScales: pageScales,
    u_shadowDepthScales: depthScales,
    u_shadowBlur: options.softness / options.mapSize,
  };
}
