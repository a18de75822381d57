import type { Design, Figure } from '../layout/design.ts';
import type { Anchor } from '../tile/anchor.ts';
import type { Footprint } from './collision-grid.ts';

/** An anchor in one copy of the world, as the camera sees it. */
export interface Site {
  anchor: Anchor;
  design: Design;
  /** In Mercator. */
  x: number;
  y: number;
  /** Metres: the exaggerated ground, if it stands on that, and its lift. */
  height: number;
  /** In distances of the map's centre. */
  depth: number;
  /** The anchor that it stands in for, once its own tile has gone. */
  heir?: Anchor;
}

/** A figure as it is placed. */
export interface Pose {
  figure: Figure;
  /** Whether it reads against the direction of its line. */
  isFlipped?: boolean;
  footprint: Footprint;
}

/** Labels shrink and grow with distance half as much as the map does, as in MapLibre. */
export function perspectiveAt(depth: number): number {
  return 0.5 + 0.5 / depth;
}
