import type { Uniforms } from '@alpenglow/gl';

/** The golden section of half a turn, since each tap has a twin on the other side. */
const TAP_TURN = (Math.PI * (Math.sqrt(5) - 1)) / 2;
/** The share of its radius that the spiral ends at. */
const INNER_RADIUS = 0.4;
/** Makes the blur of one texel reach 0 and 1 about where a single lookup does. */
const CONTRAST = 0.4;

/**
 * The pairs of taps that smooth a shadow's edge, on a spiral about the first lookup. Up to a
 * softness of 1 there is one pair, taken only where that lookup is neither lit nor shaded. It lies
 * level, because upright edges follow the lattice and only the edges of roofs have steps.
 */
export function edgeFilter(softness: number, mapSize: number): Uniforms {
  const isWide = softness > 1;
  const pairs = isWide ? Math.ceil(softness) + 1 : 1;
  const gate = isWide ? 1 : softness > 0 ? 0.5 : 0;
  const contrast = 1 + CONTRAST * Math.max(1 - Math.abs(softness - 1), 0);
  const shrink = INNER_RADIUS ** (1 / pairs);
  return {
    u_shadowFilter: [gate, pairs, contrast / (2 * pairs + 1)],
    u_shadowSpiral: [shrink * Math.cos(TAP_TURN), shrink * Math.sin(TAP_TURN), softness / mapSize],
  };
}
