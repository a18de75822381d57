import { mercatorX, mercatorY } from '@alpenglow/projection';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Evented } from '../src/api/evented.ts';
import { easeTo, flyTo } from '../src/camera/travel.ts';
import { listen } from '../src/gestures/listen.ts';
import { Switchboard } from '../src/gestures/switchboard.ts';
import { touchInput } from '../src/gestures/touch-input.ts';
import {
  HILLS,
  SEA,
  VALLEY,
  between,
  cameraOn,
  forAll,
  eyeClearance,
  hills,
  motionOf,
  terrain,
} from './camera-fixtures.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A map whose top left corner is at (10, 20) on the page. */
function setUp({ ground = SEA, curvature = 0, start = {}, options = {} } = {}) {
  const camera = cameraOn(ground, curvature, { zoom: 13, ...start }, options);
  const { motion, log, play } = motionOf(camera);
  const element = Object.assign(new EventTarget(), {
    offsetWidth: 800,
    contains: () => true,
    getBoundingClientRect: () => ({ left: 10, top: 20, width: 800 }),
  });
  element.ownerDocument = element.defaultView = element;
  const map = Object.assign(new Evented(), { unproject: (point) => camera.unproject(point) });
  const board = new Switchboard(motion, { toggle() {} }, options);
  const listening = new AbortController();
  listen({ map, board, element, signal: listening.signal });

  const client = ([x, y]) => ({ clientX: x + 10, clientY: y + 20 });
  function eventOf(type, point, more) {
    const event = new Event(type, { cancelable: true });
    Object.assign(event, { button: 0, buttons: 1, deltaMode: 0 }, client(point), more);
    Object.defineProperty(event, 'timeStamp', { value: performance.now() });
    return event;
  }
  function send(type, point, more) {
    const event = eventOf(type, point, more);
    element.dispatchEvent(event);
    return event;
  }
  const onTouch = touchInput({ map, board, element });
  function touch(type, ...points) {
    const event = eventOf(`touch${type}`, [0, 0], {
      touches: points.map(client),
      changedTouches: [],
    });
    onTouch(event);
    return event;
  }

  /** Takes 200 ms, then rests for `rest` ms before letting go. */
  function drag(from, to, { rest = 500, onStep, ...more } = {}) {
    send('mousedown', from, more);
    for (let i = 1; i <= 20; i++) {
      vi.advanceTimersByTime(10);
      const point = from.map((value, axis) => value + ((to[axis] - value) * i) / 20);
      send('mousemove', point, more);
      onStep?.(point);
    }
    vi.advanceTimersByTime(rest);
    send('mouseup', to, more);
  }

  const miss = (place, [x, y]) => camera.project(place).dist({ x, y });
  const events = () => [...new Set(log)].filter((type) => !type.startsWith('move'));
  const detach = () => listening.abort();
  return { camera, motion, map, board, log, events, play, detach, send, touch, drag, miss };
}

test.each([0, 1])(
  'at curvature %d, a drag carries the terrain, and its end moves nothing',
  (curvature) => {
    const { camera, events, drag, miss } = setUp({
      ground: HILLS,
      curvature,
      start: { pitch: 55 },
    });
    const place = camera.unproject([600, 200]);
    drag([600, 200], [350, 400]);
    expect(miss(place, [350, 400])).toBeLessThan(0.1);
    expect(miss(camera.view.camera.center, [400, 250])).toBeLessThan(1e-6);
    expect(events()).toEqual(['dragstart', 'drag', 'dragend']);
  },
);

test('finer heights that come after a drag leave the eye where it was', () => {
  const ground = { ...HILLS };
  const { camera, drag } = setUp({ ground, start: { pitch: 55 } });
  drag([600, 200], [350, 400]);
  const { eyeHeight } = camera.view;
  Object.assign(
    ground,
    terrain((east, north) => 40 + hills(east, north), [1040, 2040]),
  );
  camera.groundChanged();
  expect(camera.view.eyeHeight).toBeCloseTo(eyeHeight, 1);
  expect(camera.view.camera.elevation).toBe(camera.heightUnder(camera.view.camera.center));
});

test('a shaky click moves nothing and is a click, and a drag is none', () => {
  const { map, log, drag, send } = setUp();
  const clicks = [];
  map.on('click', ({ point }) => clicks.push(point.x));
  drag([400, 250], [402, 251]);
  send('click', [402, 251]);
  expect(log).toEqual([]);
  drag([400, 250], [420, 251]);
  send('click', [420, 251]);
  expect(clicks).toEqual([402]);
});

test('a fling at 1000 px/s glides 60 px, and the move ends only then', () => {
  const { log, drag, miss, play } = setUp();
  drag([400, 250], [600, 250], { rest: 0 });
  expect(log.at(-1)).toBe('dragend');
  play();
  expect(miss(VALLEY, [660, 250])).toBeLessThan(1e-3);
  expect(log.filter((type) => /start|end/.test(type))).toEqual([
    'movestart',
    'dragstart',
    'dragend',
    'moveend',
  ]);
});

test('with reduced motion a fling stops at once', () => {
  const { motion, drag, miss } = setUp();
  motion.reduceMotion = true;
  drag([400, 250], [600, 250], { rest: 0 });
  expect([motion.isMoving, miss(VALLEY, [600, 250]) < 1e-3]).toEqual([false, true]);
});

test.each([
  ['a press', ({ send }) => send('mousedown', [0, 0])],
  ['a jump', ({ motion }) => motion.jumpTo({ bearing: 10 })],
])('%s stops a glide', (_, interrupt) => {
  const map = setUp();
  map.drag([400, 250], [600, 250], { rest: 0 });
  map.play(50);
  interrupt(map);
  const { view } = map.camera;
  map.play(1000);
  expect(map.camera.view).toBe(view);
  expect(map.log.at(-1)).toBe('moveend');
});

test.each([{ button: 2, buttons: 2 }, { ctrlKey: true }])(
  'a drag with %o rotates and pitches',
  (how) => {
    const { camera, events, drag } = setUp();
    drag([400, 340], [450, 260], how);
    expect(camera.view.camera).toMatchObject({
      bearing: expect.closeTo(40),
      pitch: 40,
      center: VALLEY,
    });
    expect(events()).toEqual([
      'rotatestart',
      'pitchstart',
      'rotate',
      'pitch',
      'rotateend',
      'pitchend',
    ]);
  },
);

test('far from the centre, a rotating drag turns the map like a dial', () => {
  const { camera, drag } = setUp();
  drag([400, 450], [600, 450], { button: 2 });
  expect(camera.view.camera.bearing).toBeCloseTo(45, 9);
});

test('a turn that ends near north snaps to it', () => {
  const { camera, drag, play } = setUp();
  drag([400, 300], [406, 300], { button: 2 });
  expect(camera.view.camera.bearing).toBeCloseTo(4.8);
  play();
  expect(camera.view.camera.bearing).toBe(0);
});

test.each([0, 1])(
  'at curvature %d, terrain turns and pitches about the point that was pressed',
  (curvature) => {
    const { camera, drag, miss } = setUp({ ground: HILLS, curvature, start: { pitch: 30 } });
    const place = camera.unproject([620, 330]);
    const onStep = () => expect(miss(place, [620, 330])).toBeLessThan(0.05);
    drag([620, 330], [700, 280], { button: 2, onStep });
    expect(camera.view.camera.bearing).toBeCloseTo(64, 1);
    expect(camera.view.camera.pitch).toBeCloseTo(55, 1);
    expect(miss(place, [620, 330])).toBeLessThan(0.1);
  },
);

test('a drag goes over the pole, with the ground under the pointer all the way', () => {
  const { camera, drag, miss } = setUp({ curvature: 1, start: { center: [20, 72], zoom: 0 } });
  const [place, other] = [camera.unproject([404, 150]), camera.unproject([480, 200])];
  let last = camera.project(other);
  drag([404, 150], [404, 350], {
    onStep(point) {
      expect(miss(place, point)).toBeLessThan(0.01);
      expect(camera.project(other).dist(last)).toBeLessThan(13);
      last = camera.project(other);
    },
  });
  const { center, bearing } = camera.view.camera;
  expect(Math.abs(center[0] + 160)).toBeLessThan(10);
  expect(Math.abs(bearing)).toBeGreaterThan(170);
});

test('a drag crosses the antimeridian of the sphere with north up', () => {
  const { camera, drag, miss } = setUp({ curvature: 1, start: { center: [170, 20], zoom: 2 } });
  const place = camera.unproject([550, 200]);
  drag([550, 200], [250, 220], {
    onStep: (point) => expect(miss(place, point)).toBeLessThan(0.01),
  });
  expect(camera.view.camera.center[0]).toBeLessThan(-120);
  expect(camera.view.camera.bearing).toBe(0);
});

test('a wheel’s notches zoom smoothly about the pointer, as one gesture', () => {
  const { camera, log, events, send, miss, play } = setUp({ start: { pitch: 40 } });
  const place = camera.unproject([700, 100]);
  expect(send('wheel', [700, 100], { deltaY: -100 }).defaultPrevented).toBe(true);
  play(16);
  expect(camera.view.camera.zoom).toBeCloseTo(13.035, 2);
  play(150);
  send('wheel', [700, 100], { deltaY: -2.5, deltaMode: 1 });
  expect(log).not.toContain('zoomend');
  play();
  expect(camera.view.camera.zoom).toBeCloseTo(13 + 2 * 0.15141, 4);
  expect(miss(place, [700, 100])).toBeLessThan(1e-3);
  expect(events()).toEqual(['zoomstart', 'zoom', 'zoomend']);
});

test('no amount of wheel takes the eye into a slope', () => {
  const { camera, send, play } = setUp({ ground: HILLS, start: { pitch: 75, bearing: 100 } });
  for (let i = 0; i < 40; i++) {
    send('wheel', [200 + 10 * i, 400], { deltaY: -300 });
    play(i % 5 ? 48 : 600, () => expect(eyeClearance(camera, HILLS)).toBeGreaterThan(0));
  }
  expect(camera.view.camera.zoom).toBeGreaterThan(19);
});

test('at the zoom limit the wheel does not slide the map', () => {
  const { camera, send, miss, play } = setUp({ start: { zoom: 22 } });
  send('wheel', [700, 100], { deltaY: -500 });
  play();
  expect(camera.view.camera.zoom).toBe(22);
  expect(miss(VALLEY, [400, 250])).toBeLessThan(1e-3);
});

test.each([
  [false, 14],
  [true, 12],
])('a double click with shift %s goes to zoom %d', (shiftKey, zoom) => {
  const { camera, send, play } = setUp();
  send('dblclick', [100, 100], { shiftKey });
  play();
  expect(camera.view.camera.zoom).toBe(zoom);
});

test('two fingers pinch and twist about the ground between them, and one then pans on', () => {
  const { camera, log, touch, miss } = setUp();
  const place = camera.unproject([250, 200]);
  touch('start', [200, 200]);
  touch('start', [200, 200], [300, 200]);
  touch('move', [200, 200], [400, 205]);
  expect(camera.view.camera).toMatchObject({ zoom: expect.closeTo(14), bearing: 0 });
  touch('move', [200, 200], [195, 400]);
  expect(camera.view.camera.bearing).toBeCloseTo(-90, 9);
  touch('end', [200, 200]);
  expect(['zoomend', 'rotateend', 'dragend'].map((type) => log.includes(type))).toEqual([
    true,
    true,
    false,
  ]);
  touch('move', [210, 200]);
  touch('cancel');
  expect(miss(place, [207.5, 300])).toBeLessThan(1e-3);
  expect(log.slice(-2)).toEqual(['dragend', 'moveend']);
});

test('two fingers side by side pitch, and do nothing else', () => {
  const { camera, touch, events } = setUp();
  touch('start', [300, 300], [400, 300]);
  touch('move', [300, 295], [400, 300]);
  touch('move', [301, 290], [400, 292]);
  touch('move', [305, 240], [420, 240]);
  expect(camera.view.camera).toMatchObject({ pitch: 30, zoom: 13, center: VALLEY });
  expect(events()).toEqual(['pitchstart', 'pitch']);
});

test('a double tap zooms in, a tap of two fingers out, and a tap and a drag either way', () => {
  const { camera, touch, play } = setUp();
  const tap = () => [touch('start', [100, 100]), touch('end')];
  const zoomAfter = (gesture) => {
    gesture();
    play(1000);
    return camera.view.camera.zoom;
  };
  expect(zoomAfter(tap)).toBe(13);
  expect(zoomAfter(() => [tap(), tap()])).toBe(14);
  expect(
    zoomAfter(() => [
      touch('start', [9, 9]),
      touch('start', [9, 9], [90, 9]),
      touch('end', [9, 9]),
      touch('end'),
    ]),
  ).toBe(13);
  expect(
    zoomAfter(() => [tap(), touch('start', [100, 100]), touch('move', [100, 356]), touch('end')]),
  ).toBe(15);
});

test('arrows pan, with Shift they turn and pitch, and plus zooms', () => {
  const { camera, send, play, miss } = setUp();
  const press = (key, shiftKey) => [send('keydown', [0, 0], { key, shiftKey }), play()];
  press('ArrowRight');
  press('ArrowUp');
  expect(miss(VALLEY, [300, 350])).toBeLessThan(1e-3);
  press('ArrowRight', true);
  press('ArrowUp', true);
  press('=');
  expect(camera.view.camera).toMatchObject({ bearing: 15, pitch: 10, zoom: 14 });
});

test('cooperative gestures leave the plain wheel and one finger to the page', () => {
  const { map, log, send, touch } = setUp({ options: { cooperativeGestures: true } });
  const prevented = [];
  map.on('cooperativegestureprevented', ({ gestureType }) => prevented.push(gestureType));
  expect(send('wheel', [0, 0], { deltaY: 100 }).defaultPrevented).toBe(false);
  touch('start', [100, 100]);
  expect(touch('move', [100, 200]).defaultPrevented).toBe(false);
  expect([prevented, log]).toEqual([['wheel_zoom', 'touch_pan'], []]);
  touch('start', [100, 200], [200, 200]);
  expect(touch('move', [100, 250], [200, 250]).defaultPrevented).toBe(true);
  expect(send('wheel', [0, 0], { deltaY: 100, ctrlKey: true }).defaultPrevented).toBe(true);
});

test.each([0, 1])(
  'at curvature %d, looking around keeps the eye still, up at the sky too',
  (curvature) => {
    const { camera, board, drag } = setUp({ ground: HILLS, curvature, start: { pitch: 60 } });
    board.freeRoam.enable({ position: VALLEY, eyeHeight: 2 });
    const offset = () =>
      Math.hypot(
        camera.view.eyeMercator[0] - mercatorX(VALLEY[0]),
        camera.view.eyeMercator[1] - mercatorY(VALLEY[1]),
      ) * 27e6;
    drag([400, 200], [304, 264]);
    expect(camera.view.camera).toMatchObject({
      bearing: expect.closeTo(90),
      pitch: expect.closeTo(120),
    });
    expect(offset()).toBeLessThan(0.01);
    expect(camera.view.eyeHeight).toBeCloseTo(1502, 2);
    board.freeRoam.disable();
    expect(camera.view.camera.pitch).toBeLessThanOrEqual(85);
    expect(offset()).toBeLessThan(1);
  },
);

test('in first person, two fingers walk half the distance to the centre in an inch', () => {
  const { camera, board, touch } = setUp({
    ground: HILLS,
    start: { zoom: 16, pitch: 80, bearing: 90 },
  });
  board.freeRoam.enable({ mode: 'first-person', eyeHeight: 30 });
  const { eyeMercator, distance, surface } = camera.view;
  touch('start', [300, 200], [400, 200]);
  touch('move', [300, 296], [400, 296]);
  expect((camera.view.eyeMercator[0] - eyeMercator[0]) * surface.metresPerWorld).toBeCloseTo(
    distance / 2,
    2,
  );
  expect(eyeClearance(camera, HILLS)).toBeCloseTo(30, 3);
});

test('an app that holds the camera, and follows a step behind, loses none of a drag', () => {
  const { camera, motion, drag, miss } = setUp();
  let held = { center: VALLEY };
  let proposed;
  motion.transformUpdate = (next) => ((proposed = { center: next.center }), held);
  drag([400, 250], [600, 250], { onStep: () => (held = proposed) });
  expect(miss(VALLEY, [600, 250])).toBeLessThan(1e-3);
  const { view } = camera;
  drag([400, 250], [600, 250]);
  expect(camera.view).toEqual(view);
});

test('a release that the page never saw ends the drag', () => {
  const { motion, send, miss } = setUp();
  send('mousedown', [400, 250]);
  send('mousemove', [420, 250]);
  send('mousemove', [700, 250], { buttons: 0 });
  expect(miss(VALLEY, [420, 250])).toBeLessThan(1e-3);
  expect(motion.isMoving).toBe(false);
});

test.each(['turned off', 'detached', 'prevented'])('gestures that are %s move nothing', (how) => {
  const { map, log, drag, send, detach } = setUp({
    options: { interactive: how !== 'turned off' },
  });
  if (how === 'detached') detach();
  for (const type of how === 'prevented' ? ['mousedown', 'wheel', 'dblclick'] : []) {
    map.on(type, (event) => event.preventDefault());
  }
  drag([0, 0], [99, 99]);
  drag([0, 0], [99, 99], { button: 2 });
  for (const type of ['wheel', 'dblclick']) {
    expect(send(type, [0, 0], { deltaY: 100 }).defaultPrevented).toBe(false);
  }
  expect(log).toEqual([]);
});

test('in free roam, an ease of the angles alone keeps the eye', () => {
  const { camera, motion, board, play } = setUp({ ground: HILLS, start: { pitch: 60 } });
  board.freeRoam.enable();
  const [x, y] = camera.view.eyeMercator;
  const { eyeHeight } = camera.view;
  easeTo(motion, { bearing: 170, pitch: 130 });
  play(Infinity, (view) => {
    expect([...view.eyeMercator, view.eyeHeight]).toEqual([
      expect.closeTo(x, 10),
      expect.closeTo(y, 10),
      expect.closeTo(eyeHeight, 4),
    ]);
  });
  expect(camera.view.camera).toMatchObject({ bearing: 170, pitch: 130 });
});

test('any run of gestures and calls leaves a finite camera above the ground, and paired events', () => {
  const point = fc.tuple(between(-100, 900), between(-100, 600));
  const goal = fc.record(
    {
      center: fc.oneof(fc.constant(VALLEY), fc.tuple(between(-400, 400), between(-90, 90))),
      zoom: between(-3, 24),
      pitch: between(0, 180),
      bearing: between(-400, 400),
      roll: between(-30, 30),
      padding: between(0, 500),
      offset: point,
    },
    { requiredKeys: [] },
  );
  const actions = [
    (map, a, b) => map.drag(a, b, { rest: 0 }),
    (map, a, b) => map.drag(a, b, { rest: 0, button: 2 }),
    (map, a, b) => map.send('wheel', a, { deltaY: b[1] - 250 }),
    (map, a) => map.send('dblclick', a),
    (map, a, b) => [map.touch('start', a, [400, 250]), map.touch('move', b, a), map.touch('end')],
    (map, a) => map.send('keydown', a, { key: 'ArrowUp', shiftKey: a[0] > 400 }),
    (map, a) =>
      map.board.freeRoam.enable(a[0] > 400 ? { mode: 'first-person', eyeHeight: 2 } : true),
    (map) => map.board.freeRoam.disable(),
    (map, a, b, options) => map.motion.jumpTo(options),
    (map, a, b, options) => easeTo(map.motion, { ...options, duration: 100 }),
    (map, a, b, options) => flyTo(map.motion, { ...options, duration: 100 }),
  ];
  const limits = fc.constantFrom(
    {},
    { maxPitch: 180 },
    { maxBounds: [10, 46, 13, 48] },
    { renderWorldCopies: false, zoomSnap: 1 },
  );
  const steps = fc.array(fc.tuple(fc.nat(actions.length - 1), point, point, goal), {
    minLength: 6,
  });
  return forAll(
    [fc.constantFrom(0, 1), fc.constantFrom(SEA, HILLS), limits, steps],
    (curvature, ground, options, list) => {
      const map = setUp({ curvature, ground, options });
      map.camera.centerClampedToGround = !options.maxPitch;
      for (const [action, ...args] of list) {
        actions[action](map, ...args);
        map.play(64, (view) => {
          expect(view.matrix.every(Number.isFinite)).toBe(true);
          expect(eyeClearance(map.camera, ground)).toBeGreaterThan(0);
        });
      }
      map.motion.stop();
      const stems = (phase): string[] =>
        map.log.filter((type) => type.endsWith(phase)).map((type) => type.slice(0, -phase.length));
      expect(stems('start').sort()).toEqual(stems('end').sort());
    },
  );
});
