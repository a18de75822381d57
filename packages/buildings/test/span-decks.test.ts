import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { spanDecks, type BridgeLine } from '../src/index.ts';

/** Its banks are 100 m high at x = 0 and 140 m high at x = 400. */
const valley = (x: number) => 100 + x / 10 - 60 * Math.sin((Math.PI * x) / 400);

const line = (points: number[], isCut: [boolean, boolean] = [false, false]): BridgeLine => ({
  points,
  isCut,
});

function nodesOf(deck: number[]) {
  return Array.from({ length: deck.length / 4 }, (_, i) => deck.slice(4 * i, 4 * i + 4));
}

test('a bridge in any number of pieces, in any order and direction, follows one chord', async () => {
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { maxLength: 5 });
  const flags = fc.array(fc.boolean(), { minLength: 7, maxLength: 7 });
  await fc.assert(
    fc.property(cuts, flags, flags, (places, areCuts, areTurned) => {
      const xs = [0, ...places.map((place) => 30 * place).sort((a, b) => a - b), 400];
      const isCut = (i: number) => i > 0 && i < xs.length - 1 && areCuts[i];
      const lines = xs.slice(1).map((_, i) => {
        const [a, b] = areTurned[i] ? [i + 1, i] : [i, i + 1];
        return line([xs[a], 0, xs[b], 0], [isCut(a), isCut(b)]);
      });
      const decks = spanDecks(areTurned[6] ? lines.toReversed() : lines, valley);
      for (const [x, , height] of decks.flatMap(nodesOf))
        expect(height).toBeCloseTo(100 + x / 10, 6);
    }),
    { seed: 1 },
  );
});

test('two carriageways that a tile cuts each join their own other half', () => {
  const lines = [0, 12].flatMap((y) => [
    line([0, y, 200, y], [false, true]),
    line([200, y + 1, 400, y + 1], [true, false]),
  ]);
  const decks = spanDecks(lines, (x, y) => valley(x) + (x > 399 && y > 6 ? 20 : 0));
  expect([decks[0].at(-2), decks[2].at(-2)]).toEqual([expect.closeTo(120), expect.closeTo(130)]);
});

test('a ramp starts on the deck that it leaves', () => {
  const [, ramp] = spanDecks([line([0, 0, 200, 0, 400, 0]), line([200, 0, 200, 100])], valley);
  expect([ramp[2], ramp.at(-2)]).toEqual([expect.closeTo(120), expect.closeTo(60)]);
});

test('with one end unseen a deck is level, and with both it lies on the ground', () => {
  const [level] = spanDecks([line([0, 0, 200, 0], [false, true])], valley);
  expect(new Set(nodesOf(level).map(([, , height]) => height))).toEqual(new Set([100]));
  const [lying] = spanDecks([line([100, 0, 300, 0], [true, true])], valley);
  for (const [x, , height] of nodesOf(lying)) expect(height).toBe(valley(x));
});

test('a deck never dips under a hump, and a loop has heights', () => {
  const [deck] = spanDecks([line([0, 0, 400, 0])], (x) => -valley(x));
  for (const [x, , height] of nodesOf(deck)) expect(height).toBeCloseTo(-valley(x), 6);
  const loop = [line([0, 0, 50, 0, 50, 50, -50, 50]), line([-50, 50, -90, 50, -50, 0, 0, 0])];
  expect(spanDecks(loop, valley).map((each) => each.every(Number.isFinite))).toEqual([true, true]);
});
