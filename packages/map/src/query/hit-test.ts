import type { SceneLayer } from '@alpenglow/renderer';
import type { Scope } from '@alpenglow/style';
import type { Box, TileFeature } from '@alpenglow/tiles';
import type { FeatureTile } from '../sources/feature-source.ts';
import type { Probe } from './probe.ts';

/** One layer in one source tile, under a probe. */
export interface Trial {
  probe: Probe;
  layer: SceneLayer;
  /** The probe's ground in the source tile's units, moved against the layer's translation. */
  shape: number[];
  unitsPerPixel: number;
  /** Where a point of the source tile is drawn, in Mercator. */
  toWorld: (x: number, y: number) => [number, number];
}

/** How one type of layer is hit. */
export interface HitTest {
  /** The Mercator box in which a feature may lie and still be hit. `largest` is over a tile. */
  search(probe: Probe, largest: (property: string) => number): Box;
  /** Whether a feature that lies inside the probe's ground is hit, whatever its paint. */
  isFlat(layer: SceneLayer): boolean;
  /** Given the parts that are in that box: the depth of the hit, which is 0 for a flat layer; nothing for a miss. */
  depthOf(
    feature: Pick<TileFeature, 'type' | 'parts'>,
    scope: Scope,
    trial: Trial,
  ): number | undefined;
}

/** The largest size that a property has for any feature of a tile, if it varies by feature. */
export function largestIn(
  { features }: FeatureTile,
  { rows }: SceneLayer,
  property: string,
): number | undefined {
  for (const { row, perFeature } of rows) {
    const field = perFeature.fields.find(([name]) => name === property);
    if (field) return features?.largest.get(row)?.[field[1]] ?? 0;
  }
  return undefined;
}
