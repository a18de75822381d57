import type { Uniforms } from '@alpenglow/gl';
import { normalOffsetOf, type CascadeFit, type CascadeFrame } from './cascade-fitter.ts';
import { edgeFilter } from './edge-filter.ts';
import { dot } from './light-space.ts';

/** A view depth that everything is past, and that is safe to divide by. */
const EYE = 1e-9;

/** Puts every point past the end of the shadows. */
export const NO_SHADOWS: Uniforms = { u_shadowReach: [0, 0, 0, 1], u_shadowStarts: [1, 1, 1, 1] };

/**
 * The numbers that the receivers read. Their coordinate is light space without its translation,
 * which may be too large for 32 bits and goes into each page's shift.
 */
export function receiverUniforms({ light, cascades }: CascadeFit, frame: CascadeFrame): Uniforms {
  const { view, options } = frame;
  const { rows } = light;
  const end = options.distance * view.distance;
  const viewDepth = [...view.forward, -dot(view.forward, view.eye)].map((value) => value / end);
  const starts = [EYE, EYE, EYE, EYE];
  const offsets = [0, 0, 0, 0];
  const sizes = new Float32Array(8);
  const pages = new Float32Array(16);
  for (const { layer, depths, page } of cascades) {
    const { centre, half } = page;
    const texel = (2 * half[0]) / options.mapSize;
    const shifts = rows.map((row, axis) => 0.5 + (0.5 * (row[3] - centre[axis])) / half[axis]);
    if (layer !== cascades.at(-1)!.layer) starts[layer] = depths[0] / end;
    offsets[layer] = normalOffsetOf(options) * texel;
    sizes.set([0.5 / half[2], offsets[layer]], 2 * layer);
    pages.set([...shifts, 0.5 / half[0]], 4 * layer);
  }
  return {
    u_shadowAxes: rows.flatMap((row) => row.slice(0, 3)),
    u_shadowViewDepth: viewDepth,
    u_shadowStarts: starts,
    u_shadowOffsets: offsets,
    u_shadowReach: [...light.measure([viewDepth[0], viewDepth[1], viewDepth[2]]), viewDepth[3]],
    u_shadowSplits: starts.slice(0, 3),
    u_shadowPages: pages,
    u_shadowSizes: sizes,
    ...edgeFilter(options.softness, options.mapSize),
  };
}
