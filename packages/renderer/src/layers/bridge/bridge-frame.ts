import type { TileId } from '@alpenglow/projection';
import type { Frame, SceneLayer, TileContent } from '../../frame.ts';

/** The lines of a source tile that span the terrain. */
export interface TileBridges {
  source: TileId;
  /** Flat x, y in the source tile's units, cut at its edges. */
  lines: number[][];
  /** By layer id. */
  strokes: Map<string, { line: number; paint: number }[]>;
}

/** One source tile's bridges, with their heights. */
export interface DeckTile {
  id: TileId;
  /** A tile cut from it, whose paint the strokes refer to, and that tile's zoom. */
  data: TileContent;
  zoom: number;
  /** Per line, per node: x, y in tile units, and the unexaggerated heights of deck and ground. */
  nodes: number[][];
  /** Of the decks. */
  highest: number;
}

export interface FrameDecks {
  tiles: DeckTile[];
  /** Changes when a deck's shape does. */
  revision: number;
  /** The unexaggerated height of the raised decks, by `deckCell`. */
  heights: Map<number, number>;
}

/** Whether a layer has left the ground's picture for a deck. With no terrain, the two are one. */
export function isSpanning({ style }: SceneLayer, { decks }: Pick<Frame, 'decks'>): boolean {
  return decks !== undefined && style.stated('line-elevation-mode') === 'span';
}
