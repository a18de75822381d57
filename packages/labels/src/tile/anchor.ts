import type { TileId } from '@alpenglow/projection';
import type { StyleLayer } from '@alpenglow/style';
import type { Polyline } from '../geometry/polyline.ts';
import type { Rules } from '../layout/rules.ts';
import type { Design } from '../layout/design.ts';
import type { PackedLayer } from './collect-labels.ts';

/** One layer's symbols in one tile. */
export interface Home {
  readonly id: TileId;
  readonly layer: StyleLayer;
  readonly rules: Rules;
  readonly packed: PackedLayer;
  /** Pixels from its anchor that a symbol is taken to reach, before it has been shaped. */
  readonly reach: number;
  /** Gives nothing while glyphs are wanted. */
  design(traits: number): Design | undefined;
}

/** A place where a symbol may show. */
export interface Anchor {
  home: Home;
  /** The feature's index in its source layer, and that of its traits in the packed layer. */
  index: number;
  traits: number;
  /** In tile units. */
  x: number;
  y: number;
  /** The line that it lies on, and how far along. */
  line?: Polyline;
  distance?: number;
}
