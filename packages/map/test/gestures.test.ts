import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { attachGestures } from '../src/gestures/attach-gestures.ts';
import { HILLS, SEA, VALLEY, cameraOn } from './camera-fixtures.ts';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(() => callback(), 16));
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

/** A map whose top left corner is at (10, 20) on the page. `log` leaves out repeats. */
function setUp({ ground = SEA, start = {}, options } = {}) {
  const camera = cameraOn(ground, 0, { zoom: 13, ...start });
  const element = Object.assign(new EventTarget(), {
    style: { touchAction: '' },
    getBoundingClientRect: () => ({ left: 10, top: 20, width: 800 }),
  });
  element.ownerDocument = element;
  const log = new Set();
  const hook = (phase) => (kind) => log.add(kind + phase);
  const hooks = { onStart: hook('start'), onChange: hook(''), onEnd: hook('end') };
  const detach = attachGestures(element, camera, hooks, options);

  function send(type, [x, y], more) {
    const event = new Event(type, { cancelable: true });
    const mouse = { pointerId: 1, pointerType: 'mouse', button: 0, buttons: 1, deltaMode: 0 };
    Object.assign(event, mouse, { clientX: x + 10, clientY: y + 20 }, more);
    Object.defineProperty(event, 'timeStamp', { value: performance.now() });
    element.dispatchEvent(event);
    return event;
  }

  /** Takes 200 ms, then rests for `rest` ms before letting go. */
  function drag(from, to, { rest = 500, ...more } = {}) {
    send('pointerdown', from, more);
    for (let i = 1; i <= 20; i++) {
      vi.advanceTimersByTime(10);
      send(
        'pointermove',
        from.map((value, axis) => value + ((to[axis] - value) * i) / 20),
        more,
      );
    }
    vi.advanceTimersByTime(rest);
    send('pointerup', to, more);
  }

  const miss = (place, [x, y]) => camera.project(place).dist({ x, y });
  return { camera, element, log, detach, send, drag, miss };
}

test('a drag carries the terrain point with it, and ends with the centre on the ground', () => {
  const { camera, log, drag, miss } = setUp({ ground: HILLS, start: { pitch: 55 } });
  const place = camera.unproject([600, 200]);
  drag([600, 200], [350, 400]);
  expect(miss(place, [350, 400])).toBeLessThan(0.1);
  expect(miss(camera.view.camera.center, [400, 250])).toBeLessThan(1e-6);
  expect([...log]).toEqual(['dragstart', 'drag', 'dragend']);
});

test('a shaky click moves nothing', () => {
  const { log, drag } = setUp();
  drag([400, 250], [402, 251]);
  expect(log.size).toBe(0);
});

test('a fling at 1000 px/s glides 60 px, and ends only then', () => {
  const { log, drag, miss } = setUp();
  drag([400, 250], [600, 250], { rest: 0 });
  expect(log).not.toContain('dragend');
  vi.runAllTimers();
  expect(miss(VALLEY, [660, 250])).toBeLessThan(1e-3);
  expect(log).toContain('dragend');
});

test.each([
  ['a press', ({ send }) => send('pointerdown', [0, 0])],
  ['a jump', ({ camera }) => camera.jumpTo({ bearing: 10 })],
  ['detaching', ({ detach }) => detach()],
])('%s stops a glide', (_, interrupt) => {
  const map = setUp();
  map.drag([400, 250], [600, 250], { rest: 0 });
  vi.advanceTimersByTime(50);
  interrupt(map);
  const { view } = map.camera;
  vi.runAllTimers();
  expect(map.camera.view).toBe(view);
  expect(map.log).toContain('dragend');
});

test.each([{ button: 2, buttons: 2 }, { ctrlKey: true }])(
  'a drag with %o rotates and pitches',
  (how) => {
    const { camera, log, drag } = setUp();
    drag([400, 340], [450, 260], how);
    expect(camera.view.camera).toMatchObject({
      bearing: expect.closeTo(40),
      pitch: 40,
      center: VALLEY,
    });
    expect([...log]).toEqual(['rotatestart', 'rotate', 'rotateend']);
  },
);

test('far from the centre, a rotating drag turns the map like a dial', () => {
  const { camera, drag } = setUp();
  drag([400, 450], [600, 450], { button: 2 });
  expect(camera.view.camera.bearing).toBeCloseTo(45, 9);
});

test('a wheel’s notches zoom smoothly about the pointer, as one gesture', () => {
  const { camera, log, send, miss } = setUp({ start: { pitch: 40 } });
  const place = camera.unproject([700, 100]);
  expect(send('wheel', [700, 100], { deltaY: -100 }).defaultPrevented).toBe(true);
  vi.advanceTimersByTime(16);
  expect(camera.view.camera.zoom).toBeCloseTo(13.035, 2);
  vi.advanceTimersByTime(150);
  send('wheel', [700, 100], { deltaY: -2.5, deltaMode: 1 });
  expect(log).not.toContain('zoomend');
  vi.runAllTimers();
  expect(camera.view.camera.zoom).toBeCloseTo(13 + 2 * 0.15141, 4);
  expect(miss(place, [700, 100])).toBeLessThan(1e-3);
  expect([...log]).toEqual(['zoomstart', 'zoom', 'zoomend']);
});

test('at the zoom limit the wheel does not slide the map', () => {
  const { camera, send, miss } = setUp({ start: { zoom: 22 } });
  send('wheel', [700, 100], { deltaY: -500 });
  vi.runAllTimers();
  expect(camera.view.camera.zoom).toBe(22);
  expect(miss(VALLEY, [400, 250])).toBeLessThan(1e-3);
});

test.each([
  [false, 14],
  [true, 12],
])('a double click with shift %s goes to zoom %d', (shiftKey, zoom) => {
  const { camera, send } = setUp();
  send('dblclick', [100, 100], { shiftKey });
  vi.runAllTimers();
  expect(camera.view.camera.zoom).toBe(zoom);
});

test('two fingers pinch and twist about the ground between them, and one then pans on', () => {
  const { camera, log, send, miss } = setUp();
  const finger = (pointerId) => ({ pointerId, pointerType: 'touch' });
  const place = camera.unproject([250, 200]);
  send('pointerdown', [200, 200], finger(1));
  send('pointerdown', [300, 200], finger(2));
  send('pointermove', [400, 205], finger(2));
  expect(camera.view.camera).toMatchObject({ zoom: expect.closeTo(14), bearing: 0 });
  send('pointermove', [195, 400], finger(2));
  expect(camera.view.camera.bearing).toBeCloseTo(-90, 9);
  send('pointerup', [195, 400], finger(2));
  expect([log.has('zoomend'), log.has('rotateend'), log.has('dragend')]).toEqual([
    true,
    true,
    false,
  ]);
  send('pointermove', [210, 200], finger(1));
  send('pointercancel', [210, 200], finger(1));
  expect(miss(place, [207.5, 300])).toBeLessThan(1e-3);
  expect(log).toContain('dragend');
});

test('a release that the page never saw ends the drag', () => {
  const { camera, log, send, miss } = setUp();
  send('pointerdown', [400, 250]);
  send('pointermove', [420, 250]);
  send('pointermove', [700, 250], { buttons: 0 });
  expect(miss(VALLEY, [420, 250])).toBeLessThan(1e-3);
  expect([log.has('dragend'), camera.isSteered]).toEqual([true, false]);
});

test.each(['turned off', 'detached'])('gestures that are %s leave events to the page', (how) => {
  const off = { dragPan: false, dragRotate: false, scrollZoom: false, doubleClickZoom: false };
  const map = setUp({ options: how === 'detached' ? {} : { ...off, touchZoomRotate: false } });
  if (how === 'detached') map.detach();
  map.drag([0, 0], [99, 99]);
  map.drag([0, 0], [99, 99], { button: 2 });
  for (const type of ['wheel', 'dblclick', 'contextmenu']) {
    expect(map.send(type, [0, 0], { deltaY: 100 }).defaultPrevented).toBe(false);
  }
  expect([map.log.size, map.element.style.touchAction]).toEqual([0, '']);
});
