import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AT_REST, SIDE, Studio, TILE, type Mark } from './studio.ts';

const ICON = { 'icon-image': 'square' };
const pair: Mark[] = [
  { at: [256, 256], name: 'abcd', rank: 2 },
  { at: [270, 256], name: 'efgh', rank: 1 },
];

describe('a point', () => {
  test('keeps clear the box of its text and its padding', () => {
    // 4 characters of 8 px, a line of 1.2 × 16 px, and 2 px all round.
    expect(new Studio([pair[0]], {}).place().boxes(0)).toEqual([[238, 244.4, 274, 267.6]]);
  });

  test('is set off by its anchor and by an offset in ems', () => {
    const layout = { 'text-anchor': 'top-left', 'text-offset': [1, 2], 'text-padding': 0 };
    expect(new Studio([pair[0]], { layout }).place().boxes(0)).toEqual([[272, 288, 304, 307.2]]);
  });

  test('fits its icon around its text', () => {
    const layout = {
      ...ICON,
      'icon-text-fit': 'both',
      'icon-text-fit-padding': [1, 2, 3, 4],
      'icon-padding': 0,
    };
    expect(new Studio([pair[0]], { layout }).place().boxes(0)[0]).toEqual([236, 245.4, 274, 268.6]);
  });

  test('shows its text without an icon that is missing', () => {
    const studio = new Studio([pair[0]], { layout: { 'icon-image': 'lost' } });
    expect(studio.place().figures()).toHaveLength(1);
  });
});

describe('of two that overlap', () => {
  test.for([
    ['the first wins', {}, [0]],
    ['the lower sort key wins', { 'symbol-sort-key': ['get', 'rank'] }, [1]],
    ['both show if overlap is allowed', { 'text-allow-overlap': true }, [0, 1]],
    ['both show if they cooperate', { 'text-overlap': 'cooperative' }, [0, 1]],
    ['both show if they take no room', { 'text-ignore-placement': true }, [0, 1]],
    ['an icon goes with its text', { ...ICON, 'icon-size': 0.1, 'icon-offset': [0, -200] }, [0]],
    [
      'an icon stays if its text is optional',
      { ...ICON, 'icon-size': 0.1, 'icon-offset': [0, -200], 'text-optional': true },
      [0, 1],
    ],
    [
      'the second takes its other side',
      { 'text-variable-anchor': ['bottom', 'top'], 'text-radial-offset': 1 },
      [0, 1],
    ],
  ] as const)('%s', ([, layout, shown]) => {
    expect(new Studio(pair, { layout }).place().shown()).toEqual(shown);
  });

  test('the upper layer wins', () => {
    const result = new Studio([pair[0]], {}, { layout: { 'text-size': 10 } }).place();
    expect([result.shown('layer 0'), result.shown('layer 1')]).toEqual([[], [0]]);
  });

  test('layers that differ only in paint both show', () => {
    const result = new Studio([pair[0]], {}, { paint: { 'text-color': 'red' } }).place();
    expect([result.shown('layer 0'), result.shown('layer 1')]).toEqual([[0], [0]]);
  });
});

test('from any camera, no two placed labels overlap, and some show', async () => {
  const pixel = fc.integer({ min: 130, max: 380 });
  const mark = fc.record({ at: fc.tuple(pixel, pixel), name: fc.stringMatching(/^[a-z]{1,9}$/) });
  const camera = fc.record({
    bearing: fc.integer({ min: -180, max: 180 }),
    pitch: fc.integer({ min: 0, max: 70 }),
    curvature: fc.constantFrom(0, 1),
  });
  const property = fc.property(
    fc.array(mark, { minLength: 20, maxLength: 40 }),
    camera,
    (marks, shot) => {
      const result = new Studio(marks, {}).place(shot);
      const boxes = result.shown().flatMap((index) => result.boxes(index));
      const gaps = boxes.flatMap((a, i) =>
        boxes.slice(0, i).map((b) => Math.max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])),
      );
      return boxes.length > 0 && gaps.every((gap) => gap >= 0);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 40 });
});

describe('along a line', () => {
  const layout = { 'symbol-placement': 'line', 'symbol-spacing': 150 };
  const street = (...at: number[]): Mark => ({ at, name: 'Main' });
  const xs = (studio: Studio) =>
    studio
      .place()
      .figures()
      .map(({ x }) => x);

  test('a name repeats, from half its length and two ems in', () => {
    expect(xs(new Studio([street(20, 256, 500, 256)], { layout }))).toEqual([68, 218, 368]);
  });

  test('pieces of one street are joined first', () => {
    const pieces = [street(200, 256, 500, 256), street(20, 256, 200, 256)];
    expect(xs(new Studio(pieces, { layout }))).toEqual([68, 218, 368]);
  });

  test('there is no name on a line that is too short, or across a sharp bend', () => {
    const centred = { layout: { 'symbol-placement': 'line-center' } };
    expect(xs(new Studio([street(20, 20, 45, 20)], centred))).toEqual([]);
    expect(xs(new Studio([street(20, 20, 120, 20, 120, 120)], centred))).toEqual([]);
    expect(xs(new Studio([street(20, 20, 120, 20, 220, 20)], centred))).toEqual([120]);
  });

  test.for([
    [0, 1],
    [180, -1],
  ])('at a bearing of %d, text reads from left to right', ([bearing, east]) => {
    const studio = new Studio([street(500, 256, 20, 256)], { layout });
    expect(studio.place({ bearing }).figures()[0].heading[0]).toBe(east);
  });
});

describe('in three dimensions', () => {
  /** A wall 3 km high, across the map between 300 and 340 px down. */
  const heightAt = (_x: number, y: number): number => {
    const pixel = (y * 2 ** TILE.z - TILE.y) * SIDE;
    return pixel > 300 && pixel < 340 ? 3000 : 0;
  };
  const terrain = { heightAt, highest: 3000, exaggeration: 1 };
  const marks = [
    { at: [256, 290], name: 'behind' },
    { at: [256, 345], name: 'before' },
  ];
  const layer = { layout: { 'text-padding': 30 } };

  test('a label behind a ridge is hidden, and takes no room', () => {
    expect(new Studio(marks, layer).place({ pitch: 70 }).shown()).toEqual([0]);
    expect(new Studio(marks, layer).place({ pitch: 70, around: { terrain } }).shown()).toEqual([1]);
  });

  test('a label lost in fog is hidden, and takes no room', () => {
    const fogAt = (fromEye: number[]): number => Number(Math.hypot(...fromEye) > 54_500);
    expect(new Studio(marks, layer).place({ pitch: 70, around: { fogAt } }).shown()).toEqual([1]);
  });

  test('a label over the horizon is hidden, even if it may overlap', () => {
    const studio = new Studio([marks[0]], { layout: { 'text-allow-overlap': true } });
    expect(studio.place({ curvature: 1, zoom: 1, center: [60, 0] }).shown()).toEqual([0]);
    expect(studio.place({ curvature: 1, zoom: 1, center: [120, 0] }).shown()).toEqual([]);
  });

  test('a callout steps up a row to pass another, and is dropped at the top of the screen', () => {
    const peaks = [
      { at: [240, 256], name: 'abcd' },
      { at: [262, 256], name: 'efgh' },
      { at: [100, 30], name: 'ijkl' },
    ];
    const result = new Studio(peaks, { layout: { 'symbol-callout-height': 20 } }).place();
    expect(result.shown()).toEqual([0, 1]);
    const bottoms = [0, 1].map((index) => result.boxes(index)[0][3]);
    expect(bottoms.sort((a, b) => b - a)).toEqual([236, 211.8]);
  });

  test('a filter can read the camera', () => {
    const studio = new Studio([marks[0]], { filter: ['<', ['pitch'], 30] });
    expect([20, 40].map((pitch) => studio.place({ pitch }).shown())).toEqual([[0], []]);
  });
});

describe('from one placement to the next', () => {
  const clock = AT_REST;

  test('a new label fades in, and is the same label in the tiles of the next zoom', () => {
    const studio = new Studio([{ at: [250, 250], name: 'abcd' }], {});
    expect(studio.place({ clock }).figures()).toMatchObject([
      { opacity: 0, wasOn: false, isOn: true },
    ]);
    studio.place({ clock });
    const next = studio.place({ clock, zoom: 11, tileZoom: 11 });
    expect(next.figures()).toMatchObject([{ opacity: 1, wasOn: true, isOn: true }]);
    expect(next.placement.mesh.isFading).toBe(false);
  });

  test('a label that loses its room fades out from where its fade had got to, and then goes', () => {
    const studio = new Studio(pair, {});
    studio.place({ clock, zoom: 12 });
    studio.place({ clock: { ...clock, running: 0.25 }, zoom: 12 });
    const crowded = studio.place({ clock: { ...clock, settled: 0.25, running: 0.25 } });
    expect(crowded.figures()[1]).toMatchObject({ x: 270, opacity: 0.25, wasOn: true, isOn: false });
    expect(crowded.shown()).toEqual([0]);
    expect(studio.place({ clock: { ...clock, settled: 0.25 } }).figures()).toHaveLength(1);
  });

  test('a label that shows keeps its room from a newcomer of equal rank', () => {
    const filter = ['any', ['==', ['get', 'rank'], 1], ['>', ['pitch'], 1]];
    const studio = new Studio(pair, { filter });
    expect(studio.place({ clock }).shown()).toEqual([1]);
    expect(studio.place({ clock, pitch: 2 }).shown()).toEqual([1]);
    expect(studio.place({ pitch: 2 }).shown()).toEqual([0]);
  });

  test('a label keeps its side when a better one comes free', () => {
    const layout = { 'text-variable-anchor': ['bottom', 'top'], 'text-radial-offset': 1 };
    const studio = new Studio(pair, { layout });
    const [[, top]] = studio.place({ clock }).boxes(1);
    expect(top).toBeGreaterThan(256);
    expect(studio.place({ clock, zoom: 12 }).boxes(1)[0][1]).toBeCloseTo(top, 0);
  });

  test("a street's name stays where it is in the tiles of the next zoom", () => {
    const layout = { 'symbol-placement': 'line', 'symbol-spacing': 400 };
    const marks = [{ at: [150, 250, 250, 250], name: 'Main' }];
    const studio = new Studio(marks, { layout });
    const next = { clock, zoom: 11, tileZoom: 11 };
    expect(studio.place({ clock }).figures()).toMatchObject([{ x: 198 }]);
    expect(studio.place(next).figures()).toMatchObject([{ x: 198, isOn: true }]);
    expect(new Studio(marks, { layout }).place(next).figures()).toMatchObject([{ x: 174 }]);
  });
});
