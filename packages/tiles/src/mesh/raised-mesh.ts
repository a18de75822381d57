import type { StyleLayer } from '@alpenglow/style';

/**
 * The lines of one tile that are drawn in the scene and not into the ground's picture. A point is
 * three vectors, and a segment runs from a point to the next:
 *
 * | x, y in tile units                  | the way a line offset moves it                   |
 * | metres of altitude                  | room for the ground's height, and its slope      |
 * | distance along the line, progress   | paint reference, `RAISED_FLAG`s                  |
 */
export interface RaisedMesh {
  points: Float32Array;
  /** The first point of each segment that lies in the tile. */
  segments: Uint32Array;
  /** Where each row's segments start and end. */
  rows: Map<number, [start: number, end: number]>;
  readsFeatures: boolean;
}

export const RAISED_FLOATS = 12;
/** The first four say how a line ends. A point with none of them is a join. */
export const RAISED_FLAG = { round: 1, butt: 2, square: 4, arrow: 8, fromSea: 16 } as const;

/** Whether a line layer leaves the ground's picture, whatever its source's Z coordinates. */
export function asksToBeRaised(layer: StyleLayer): boolean {
  const reference = layer.stated('line-elevation-reference');
  return reference === undefined
    ? layer.stated('line-z-offset') !== undefined
    : reference !== 'none';
}
