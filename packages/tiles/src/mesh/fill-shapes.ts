import type { StyleLayer } from '@alpenglow/style';
import { EXTENT, type Part, type TileFeature } from '../features/tile-feature.ts';
import { isWithin } from './clip.ts';
import { MAX_EDGE_DISTANCE } from './ground-buffer.ts';
import { TOLERANCE, simplify } from './simplify.ts';
import { smallPolygon, type SmallPolygon } from './small-polygon.ts';
import type { TileJob } from './tile-job.ts';

/** One polygon of a fill layer, in the tile's units. */
export interface FillShape {
  feature: TileFeature;
  rings: number[][];
  small: SmallPolygon | undefined;
}

const ROUNDING = 'fill-rounded-corner-distance';

function isSmall({ rings, minX, minY, maxX, maxY }: Part, scale: number): boolean {
  return rings.length === 1 && Math.hypot(maxX - minX, maxY - minY) * scale < MAX_EDGE_DISTANCE;
}

/** The polygons that come within `margin` of the tile. Only `isSmooth` ones can be small. */
export function fillShapes(
  job: TileJob,
  layer: StyleLayer,
  { features, margin, isSmooth }: { features: TileFeature[]; margin: number; isSmooth: boolean },
): FillShape[] {
  const { window, roundRing } = job;
  const rounding = layer.stated(ROUNDING) ? layer.value(ROUNDING, job.scopeOf()) : 0;
  const shapes: FillShape[] = [];
  for (const feature of features) {
    for (const part of feature.parts) {
      if (!window.meets(part, margin)) continue;
      let rings = part.rings.map((ring) => window.convert(ring));
      if (rounding > 0 && roundRing) {
        const distance = rounding * window.unitsPerMetre;
        rings = rings.map((ring) => roundRing(ring, distance, window.sourceSquare));
      }
      const [ring] = rings;
      const isClosed = ring[0] === ring.at(-2) && ring[1] === ring.at(-1);
      let small: SmallPolygon | undefined;
      if (
        isSmooth &&
        isClosed &&
        isSmall(part, window.scale) &&
        isWithin(ring, -EXTENT, 2 * EXTENT)
      ) {
        const simple = simplify(ring, TOLERANCE);
        if (simple.length >= 8) small = smallPolygon((rings[0] = simple).slice(0, -2));
      }
      shapes.push({ feature, rings, small });
    }
  }
  return shapes;
}
