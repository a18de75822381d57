import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { RADIANS, direction, frameOf, type Shot } from './camera.ts';
import { Scene, type Box } from './scene.ts';

type Picture = ReturnType<Scene['draw']>;

const TOWER: Box = { x: 0, y: 0, side: 20, height: 50 };
const TOWN: Box[] = Array.from({ length: 900 }, (_, i) => ({
  x: ((i % 30) - 15) * 70,
  y: (Math.floor(i / 30) - 10) * 70,
  side: 15 + (i % 7),
  height: 4 + (i % 5) * 4,
  turn: i * 7.3,
}));

let scene: Scene;
beforeAll(() => {
  scene = new Scene();
});
afterEach(() => {
  expect(scene.gpu.gl.getError()).toBe(0);
  scene.shadows.release();
});

/** Metres of shade along a line that runs north at `x`. */
function shadeAlong(picture: Picture, x: number, from: number, to: number) {
  let shade = 0;
  for (let y = from + 0.025; y < to; y += 0.05) shade += (1 - picture.sunlightAt(x, y)) * 0.05;
  return shade;
}

/** The least sunlight on the faces that turn towards the sun. */
function darkestSunwardFace({ pixels }: Picture) {
  let darkest = Infinity;
  for (let i = 0; i < pixels.length; i += 4) {
    if (pixels[i + 2] && pixels[i + 1] > 128) darkest = Math.min(darkest, pixels[i]);
  }
  return darkest / 255;
}

describe('a 50 m tower with the sun 45° up', () => {
  test.each([16, 16.5, 17, 18])('casts 50 ± 1 m at zoom %d', (zoom) => {
    for (const pitch of [0, 35, 60]) {
      // Wherever it stands on the lattice of texels.
      for (const y of [0, 0.35, 0.7, 1.05]) {
        const picture = scene.draw([{ ...TOWER, y }], { zoom, pitch, bearing: 150 });
        // Across the shadow's width, since one line would measure the pixels as much as the edge.
        const lines = [-6, -3, 0, 3, 6].map((x) => 20 + shadeAlong(picture, x, y + 30, y + 80));
        expect(Math.abs(lines.reduce((a, b) => a + b) / 5 - 50)).toBeLessThan(1);
      }
    }
  });

  test('casts the same far from the origin of the stable frame', () => {
    const center: [number, number] = [4e6, -6e6];
    const picture = scene.draw([{ ...TOWER, x: center[0], y: center[1] }], { zoom: 18, center });
    const shade = shadeAlong(picture, center[0], center[1] + 30, center[1] + 80);
    expect(Math.abs(20 + shade - 50)).toBeLessThan(0.5);
  });

  test('keeps its length and its foot beside a tower of 2000 m', () => {
    const boxes = [TOWER, { x: 80, y: 0, side: 20, height: 2000 }];
    const picture = scene.draw(boxes, { zoom: 17, heightRange: [0, 2000] });
    expect(Math.abs(shadeAlong(picture, 0, 12, 80) - 48)).toBeLessThan(0.5);
    expect(picture.sunlightAt(0, 12)).toBe(0);
  });

  test('shades a neighbour’s wall up to the height that the sun’s ray gives', () => {
    const boxes = [TOWER, { x: 0, y: 40, side: 20, height: 50 }];
    const picture = scene.draw(boxes, { zoom: 18, pitch: 60, bearing: 60 });
    expect(picture.sunlightAt(0, 30, 28.5)).toBe(0);
    expect(picture.sunlightAt(0, 30, 31.5)).toBe(1);
  });

  test('has a wider edge with more softness, in the same place', () => {
    const widths = [0, 3, 8].map((softness) => {
      const picture = scene.draw([TOWER], { zoom: 18, options: { softness } });
      expect(Math.abs(20 + shadeAlong(picture, 0, 30, 80) - 50)).toBeLessThan(0.5);
      const profile = Array.from({ length: 200 }, (_, i) => picture.sunlightAt(0, 50 + i / 10));
      return profile.filter((sunlight) => sunlight > 0.05 && sunlight < 0.95).length;
    });
    expect(widths[1]).toBeGreaterThan(2 * widths[0]);
    expect(widths[2]).toBeGreaterThan(2 * widths[1]);
  });
});

test.each([2, 10, 30, 60])('a low house meets its shadow with the sun %d° up', (altitude) => {
  for (const zoom of [16, 18]) {
    const house = { x: 0, y: 0, side: 20, height: 5 };
    const picture = scene.draw([house], { zoom, pitch: 30, bearing: 180, altitude });
    const foot = 10 + picture.frame.metresPerPixel;
    expect(picture.sunlightAt(0, foot)).toBeLessThan(0.05);
  }
});

test.each([1, 2, 3, 4])('no sunward face shades itself, with %d cascades', (cascades) => {
  for (const altitude of [1, 15, 50, 88]) {
    // In one row across the sun's way, so that none shades another. Some walls barely see the sun.
    const row = Array.from({ length: 60 }, (_, i) => ({
      x: 0,
      y: i * 70 - 200,
      side: 25,
      height: [4, 15, 60][i % 3],
      turn: [1, 3, 8, 20, 45, 80, 88][i % 7],
    }));
    for (const softness of [1, 4]) {
      const shot: Shot = { zoom: 17, pitch: 72, bearing: -12, azimuth: 90, altitude };
      const options = { cascades, softness };
      const picture = scene.draw(row, { ...shot, heightRange: [0, 60], options });
      expect(darkestSunwardFace(picture)).toBe(1);
    }
  }
});

test('with neither bias nor normal offset, faces do shade themselves', () => {
  const options = { bias: 0, normalOffset: 0 };
  expect(darkestSunwardFace(scene.draw([TOWER], { zoom: 17, options }))).toBeLessThan(0.6);
});

test('a tower 2.5 km off screen shades the view with the sun 1° up', () => {
  const picture = scene.draw([{ ...TOWER, y: -2500 }], { zoom: 18, altitude: 1 });
  expect(picture.sunlightAt(0, 0)).toBe(0);
  expect(picture.sunlightAt(15, 0)).toBe(1);
});

test.each([1, 2, 3, 4])('a shadow runs unbroken through %d cascades, then fades', (cascades) => {
  const pitch = 80;
  const wall = { x: 0, y: -1000, side: 100, height: 300 };
  const shot: Shot = { zoom: 17, pitch, altitude: 1, heightRange: [0, 300], options: { cascades } };
  const picture = scene.draw([wall], shot);
  const { distance } = picture.frame.view;
  const at = (depth: number, x = 0) =>
    picture.sunlightAt(x, ((depth - 1) * distance) / Math.sin(pitch * RADIANS));
  for (let depth = 0.4; depth < 3.4; depth += 0.02) {
    expect([at(depth), at(depth, 65)]).toEqual([0, 1]);
  }
  expect(at(4.05)).toBeCloseTo(0.5, 1);
  expect(at(4.7)).toBe(1);
});

test('no shadow’s edge moves while the camera pans, though the page is drawn again', () => {
  const flat = TOWN.map((box) => ({ ...box, height: 12 }));
  const shot: Shot = { zoom: 17, azimuth: 230, altitude: 25 };
  const first = scene.draw(flat, shot);
  const before = scene.pagesDrawn;
  for (let pixels = 37; pixels < 500; pixels += 37) {
    const next = scene.draw(flat, { ...shot, center: [pixels * first.frame.metresPerPixel, 0] });
    let change = 0;
    for (let row = 0; row < 640; row++) {
      for (let column = 0; column < 500; column++) {
        const at = 4 * (row * 1024 + column);
        const was = at + 4 * pixels;
        if (next.pixels[at + 2] || first.pixels[was + 2]) continue;
        change = Math.max(change, Math.abs(next.pixels[at] - first.pixels[was]));
      }
    }
    // Of 255. An edge that moved by a tenth of a texel would change by 25 or more.
    expect(change).toBeLessThan(8);
  }
  expect(scene.pagesDrawn - before).toBeGreaterThan(0);
});

test('a page is drawn once for a still view, and again when the casters change', () => {
  const before = scene.pagesDrawn;
  scene.draw(TOWN, { pitch: 60 });
  scene.draw(TOWN, { pitch: 60 });
  expect(scene.pagesDrawn - before).toBe(2);
  expect(scene.draw([], { pitch: 60 }).pixels.some((red, i) => i % 4 === 0 && red < 255)).toBe(
    false,
  );
  expect(scene.pagesDrawn - before).toBe(4);
});

test('a cached page takes only the casters that it lacks, and pausing keeps it', () => {
  const frame = frameOf({ revision: 1 });
  const drawn: string[][] = [];
  const update = (casters: string[], revision = 1) =>
    scene.shadows.update({ ...frame, revision }, (_, missing) => drawn.push(missing), casters);
  update(['a', 'b']);
  update(['b', 'c']);
  scene.shadows.pause();
  update(['a', 'c']);
  update(['c'], 2);
  expect(drawn).toEqual([['a', 'b'], ['c'], ['c']]);
});

test('moving the sun makes no GL object, and the shadow follows it', () => {
  const boxes = [TOWER];
  scene.draw(boxes, {});
  const resources = [...scene.gpu.resources];
  for (const azimuth of [90, 180, 270]) {
    const [east, north] = direction(azimuth, 0);
    const picture = scene.draw(boxes, { azimuth });
    expect(picture.sunlightAt(-40 * east, -40 * north)).toBe(0);
    expect(picture.sunlightAt(40 * east, 40 * north)).toBe(1);
  }
  expect([...scene.gpu.resources].every((each, i) => each === resources[i])).toBe(true);
});

test('once released, it holds no pages and everything is in the sun', () => {
  const empty = scene.gpu.bytes;
  expect(scene.draw([TOWER], {}).sunlightAt(0, 40)).toBe(0);
  expect(scene.gpu.bytes - empty).toBe(2 * 2048 * 2048 * 4 - 4);
  scene.shadows.release();
  expect(scene.gpu.bytes).toBe(empty);
  expect(scene.draw([TOWER], {}, false).sunlightAt(0, 40)).toBe(1);
});
