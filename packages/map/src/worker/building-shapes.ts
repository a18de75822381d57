import {
  pitchRoof,
  roundCorners,
  roundEdges,
  type Box,
  type Footprint,
} from '@alpenglow/buildings';
import type { Scope, StyleLayer } from '@alpenglow/style';
import { EXTENT } from '@alpenglow/tiles';

export { roundRing } from '@alpenglow/buildings';

export interface ShapeContext {
  scope: Scope;
  /** The tile's. */
  zoom: number;
  unitsPerMetre: number;
  square: Box;
}

/** MapLibre cuts overzoomed tiles down to this zoom, with this share of their side as a buffer. */
const LAST_PIECE_ZOOM = 18;
const PIECE_BUFFER = 1 / 32;
/** Tile units: a pixel and a half. A smaller bevel would triple the triangles and hardly show. */
const MIN_EDGE_RADIUS = 24;
/** Under twice that, houses go without: they hold most of a city's triangles. In radii. */
const LEAST_HEIGHT = { wide: 2, narrow: 6 };

/** What a layer does to a feature's flat, sharp footprint. */
export function shaperOf(
  layer: StyleLayer,
  { scope, zoom, unitsPerMetre, square }: ShapeContext,
): (footprint: Footprint) => Footprint {
  const value = <T = number>(name: string): T => layer.value<T>(`fill-extrusion-${name}`, scope);
  const height = value('height') - Math.max(value('base'), 0);
  const roof = {
    shape: value<string>('roof-shape'),
    direction: value('roof-direction') ?? undefined,
    rise: value('roof-height') ?? undefined,
    height,
    unitsPerMetre,
    square,
  };
  const distance = value('rounded-corner-distance') * unitsPerMetre;
  const radius = value('edge-radius');
  const isRoofRounded = value<boolean>('rounded-roof');
  const width = (radius * unitsPerMetre) / MIN_EDGE_RADIUS;
  const hasBevel = width >= 1 && height >= radius * LEAST_HEIGHT[width < 2 ? 'narrow' : 'wide'];
  const side = EXTENT * 2 ** Math.max(zoom - LAST_PIECE_ZOOM, 0);
  const pieces = square[2] - square[0] > side ? { side, buffer: side * PIECE_BUFFER } : undefined;
  return (footprint) => {
    const roofed = pitchRoof(footprint, roof);
    if (roofed !== footprint) return roofed;
    const rounded =
      distance > 0 ? roundCorners(footprint, { distance, square, pieces }) : footprint;
    if (!hasBevel) return rounded;
    return roundEdges(rounded, { radius, unitsPerMetre, isRoofRounded, square });
  };
}
