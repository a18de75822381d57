import { POINT, TileFeature, type Part } from '../features/tile-feature.ts';
import type { Tags } from './block.ts';

const NO_RINGS = (): [] => [];

/** A lone point. Tiles hold these by the hundred thousand, so it keeps no arrays alive. */
export class PointFeature extends TileFeature {
  readonly #x: number;
  readonly #y: number;

  constructor(tags: Tags, index: number, place: number[]) {
    super({ type: POINT, properties: tags[0], id: tags[1], index }, NO_RINGS);
    this.#x = place[0];
    this.#y = place[1];
  }

  override get parts(): Part[] {
    const [x, y] = [this.#x, this.#y];
    return [{ rings: [[x, y]], minX: x, minY: y, maxX: x, maxY: y }];
  }
}
