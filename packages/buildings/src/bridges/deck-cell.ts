/** Cells along the world's side: each is about as wide as a road. */
export const DECK_CELLS: number = 2 ** 22;

/** The number of the cell that holds a Mercator position. */
export function deckCell(x: number, y: number): number {
  return Math.floor((x - Math.floor(x)) * DECK_CELLS) * DECK_CELLS + Math.floor(y * DECK_CELLS);
}
