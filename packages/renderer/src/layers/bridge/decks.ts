import {
  DECK_CELLS,
  DECK_NODE_FLOATS,
  deckCell,
  spanDecks,
  type BridgeLine,
} from '@alpenglow/buildings';
import { metresPerWorld, tileKey, type TileId } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { FrameLayer, FrameTerrain, TileContent } from '../../frame.ts';
import { tilesMeet } from '../../tile-window.ts';
import type { DeckTile, FrameDecks, TileBridges } from './bridge-frame.ts';

/** Source tiles that are remembered after they leave the view, for the ends of bridges in it. */
const REMEMBERED_TILES = 32;
/** Metres above the ground from which labels ride a deck. */
const RAISED = 1;

type Chosen = Omit<DeckTile, 'nodes' | 'highest'>;
type Held = { id: TileId; bridges: TileBridges; source: string };

/** Finds the heights of the bridges in view, and again when they or the terrain change. */
export class Decks {
  frame: FrameDecks = { tiles: [], revision: 0, heights: new Map() };
  #remembered: Held[] = [];
  #inputs: unknown[] = [];

  /** `ground` lists whatever the field's heights come from. */
  update(
    layers: readonly FrameLayer[],
    field: FrameTerrain['field'],
    ground: readonly unknown[],
  ): void {
    const bySource = new Map(layers.map(({ layer, tiles }) => [layer.style.spec.source!, tiles]));
    const current = new Set(this.frame.tiles.map(({ data }) => data));
    const chosen = [...bySource].flatMap(([source, { visible }]) =>
      choose(visible, current).map((tile) => ({ ...tile, source, bridges: tile.data.bridges! })),
    );
    const inputs = [...ground, ...chosen.flatMap(({ id, data }) => [id.x, data])];
    if (
      inputs.length === this.#inputs.length &&
      inputs.every((input, i) => input === this.#inputs[i])
    )
      return;
    this.#inputs = inputs;

    const held: Held[] = [...chosen];
    for (const old of this.#remembered) {
      const isReplaced = held.some(
        ({ id, source }) => source === old.source && tilesMeet(id, old.id, 0),
      );
      if (!isReplaced && held.length < chosen.length + REMEMBERED_TILES) held.push(old);
    }
    this.#remembered = held.map(({ id, bridges, source }) => ({ id, bridges, source }));
    this.frame = solve(chosen, held, field);
  }
}

/**
 * For each source tile, the finest tile that is cut from it, and one in use if there is a choice.
 */
function choose(visible: FrameLayer['tiles']['visible'], current: Set<TileContent>): Chosen[] {
  const best = new Map<string, Chosen>();
  const merit = ({ data, zoom }: Chosen): number => 2 * zoom + Number(current.has(data));
  for (const { id: own, data } of visible) {
    if (!data.bridges) continue;
    const { z, y } = data.bridges.source;
    const id = { z, x: Math.floor(own.x / 2 ** (own.z - z)), y };
    const tile = { id, data, zoom: own.z };
    const key = `${id.x} ${tileKey(id)}`;
    if (!best.has(key) || merit(tile) > merit(best.get(key)!)) best.set(key, tile);
  }
  return [...best].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, tile]) => tile);
}

/** `held` starts with the chosen tiles. */
function solve(chosen: Chosen[], held: Held[], field: FrameTerrain['field']): FrameDecks {
  const frame: FrameDecks = { tiles: [], revision: 0, heights: new Map() };
  if (chosen.length === 0) return frame;
  const metres = metresPerWorld((chosen[0].id.y + 0.5) / 2 ** chosen[0].id.z);
  const isCut = (...place: number[]): boolean =>
    place.some((at) => at < 0.01 || at > EXTENT - 0.01);
  const lines = held.flatMap(({ id, bridges }) =>
    bridges.lines.map((line): BridgeLine => ({
      points: line.map((at, i) => (((i & 1 ? id.y : id.x) + at / EXTENT) / 2 ** id.z) * metres),
      isCut: [isCut(line[0], line[1]), isCut(...line.slice(-2))],
    })),
  );
  const decks = spanDecks(lines, (x, y) => field.heightAt(x / metres, y / metres));
  for (const { id, data, zoom } of chosen) {
    const nodes = decks.splice(0, data.bridges!.lines.length);
    let highest = -Infinity;
    for (const deck of nodes) {
      markCells(frame.heights, deck, metres);
      for (let i = 0; i < deck.length; i += DECK_NODE_FLOATS) {
        deck[i] = ((deck[i] / metres) * 2 ** id.z - id.x) * EXTENT;
        deck[i + 1] = ((deck[i + 1] / metres) * 2 ** id.z - id.y) * EXTENT;
        highest = Math.max(highest, deck[i + 2]);
        frame.revision += Math.round(10 * deck[i + 2] + deck[i] + deck[i + 1]);
      }
    }
    frame.tiles.push({ id, data, zoom, nodes, highest });
  }
  return frame;
}

function markCells(heights: Map<number, number>, deck: number[], metres: number): void {
  const cell = metres / DECK_CELLS;
  for (let b = DECK_NODE_FLOATS, a = 0; b < deck.length; a = b, b += DECK_NODE_FLOATS) {
    if (Math.max(deck[a + 2] - deck[a + 3], deck[b + 2] - deck[b + 3]) < RAISED) continue;
    const steps = Math.min(
      Math.ceil((2 * Math.hypot(deck[b] - deck[a], deck[b + 1] - deck[a + 1])) / cell),
      64,
    );
    for (let step = 0; step <= steps; step++) {
      const [x, y, height] = [0, 1, 2].map(
        (k) => deck[a + k] + ((deck[b + k] - deck[a + k]) * step) / steps,
      );
      // A line can clip the corner of a cell between two steps.
      for (let corner = 0; corner < 4; corner++) {
        const key = deckCell(
          (x + cell * ((corner & 1) - 0.5) * 0.6) / metres,
          (y + cell * ((corner >> 1) - 0.5) * 0.6) / metres,
        );
        heights.set(key, Math.max(heights.get(key) ?? height, height));
      }
    }
  }
}
