import type { HeightAt } from '../ground-heights.ts';
import { joinLines, type BridgeLine } from './join-lines.ts';

/** x, y, the deck's height, and the ground's. */
export const DECK_NODE_FLOATS = 4;

/** Metres between the places where a deck is kept above the ground. */
const STEP = 20;
const MAX_STEPS = 64;

function lengthOf({ points }: BridgeLine): number {
  let length = 0;
  for (let i = 2; i < points.length; i += 2) {
    length += Math.hypot(points[i] - points[i - 2], points[i + 1] - points[i - 1]);
  }
  return length;
}

/**
 * The nodes of each line's deck. A deck climbs evenly from the ground at one end of the whole
 * bridge to the ground at the other, and never dips under the ground between. A ramp starts at the
 * height of the deck that it leaves. While one end is unseen the deck is level with the other.
 */
export function spanDecks(lines: readonly BridgeLine[], heightAt: HeightAt): number[][] {
  const lengths = lines.map(lengthOf);
  const chains = joinLines(lines).map((entries) => ({
    entries,
    length: entries.reduce((sum, end) => sum + lengths[end >> 1], 0),
  }));
  const decks: number[][] = [];
  const solved = new Map<string, number>();
  const keyOf = (x: number, y: number): string => `${Math.round(x)} ${Math.round(y)}`;
  const heightOf = (end: number): number | undefined => {
    const { points, isCut } = lines[end >> 1];
    const at = end & 1 ? points.length - 2 : 0;
    if (isCut[end & 1]) return undefined;
    return solved.get(keyOf(points[at], points[at + 1])) ?? heightAt(points[at], points[at + 1]);
  };

  for (const { entries, length } of chains.sort((a, b) => b.length - a.length)) {
    const [first, last] = [heightOf(entries[0]), heightOf(entries.at(-1)! ^ 1)];
    const from = first ?? last ?? -Infinity;
    const grade = first === undefined || last === undefined ? 0 : (last - first) / length;
    let travelled = 0;
    for (const end of entries) {
      const line = end >> 1;
      const start = from + grade * (travelled + (end & 1 ? lengths[line] : 0));
      const nodes = (decks[line] = nodesOf(lines[line], start, end & 1 ? -grade : grade, heightAt));
      for (let i = 0; i < nodes.length; i += DECK_NODE_FLOATS) {
        solved.set(keyOf(nodes[i], nodes[i + 1]), nodes[i + 2]);
      }
      travelled += lengths[line];
    }
  }
  return decks;
}

function nodesOf(
  { points }: BridgeLine,
  start: number,
  grade: number,
  heightAt: HeightAt,
): number[] {
  const nodes: number[] = [];
  let chord = start;
  const add = (x: number, y: number): void => {
    const ground = heightAt(x, y);
    nodes.push(x, y, Math.max(chord, ground), ground);
  };
  add(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) {
    const [dx, dy] = [points[i] - points[i - 2], points[i + 1] - points[i - 1]];
    const length = Math.hypot(dx, dy);
    const steps = Math.min(Math.ceil(length / STEP), MAX_STEPS);
    for (let left = steps - 1; left >= 0; left--) {
      chord += (grade * length) / steps;
      add(points[i] - (dx * left) / steps, points[i + 1] - (dy * left) / steps);
    }
  }
  return nodes;
}
