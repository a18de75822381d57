import { describe, expect, test } from 'vitest';
import { StyleEnvironment, patchEnvironment, resolveEnvironment } from '../src/index.ts';
import { validateStyle } from '../src/validate-style.ts';

const resolved = (style, patch = {}, camera = {}) =>
  resolveEnvironment(patchEnvironment({}, patch), {
    center: [0, 0],
    style: new StyleEnvironment(style),
    ...camera,
  });
const byZoom = (from, to) => ['interpolate', ['linear'], ['zoom'], 10, from, 14, to];
const lights = (ambient, directional) => ({
  lights: [
    { id: 'sky', type: 'ambient', properties: ambient },
    { id: 'sun', type: 'directional', properties: directional },
  ],
});
const sun = { azimuth: 100, altitude: 40 };

describe('root lights', () => {
  const style = lights(
    { color: 'blue', intensity: byZoom(0.2, 0.6) },
    { direction: [270, 70], 'cast-shadows': true, 'shadow-intensity': 0.7 },
  );

  test('light and shade a map with no sun, and bring no sky or fog', () => {
    expect(resolved(style, {}, { zoom: 12 })).toMatchObject({
      sun: { azimuth: 270, altitude: 20 },
      light: {
        ambientColor: [0, 0, 1],
        ambientIntensity: expect.closeTo(0.4),
        sunIntensity: 0.5,
        dayCycle: false,
      },
      shadows: { strength: 0.7 },
      sky: false,
      fog: false,
    });
  });

  test("beat the app's values, but not its sun or its false", () => {
    const light = { ambientColor: 'red', sunColor: 'lime' };
    expect(resolved(style, { sun, light, shadows: { strength: 0.1, bias: 3 } })).toMatchObject({
      sun,
      light: { ambientColor: [0, 0, 1], sunColor: [0, 1, 0] },
      shadows: { strength: 0.7, bias: 3 },
    });
    expect(resolved(style, { shadows: false }).shadows).toBe(false);
  });

  test('have no opinion where they state nothing', () => {
    expect(resolved(lights(), { sun })).toEqual(resolved({}, { sun }));
    expect(resolved(lights()).shadows).toBe(false);
    expect(resolved(lights(), { shadows: {} }).shadows.strength).toBe(1);
    expect(resolved(lights({}, { 'cast-shadows': false }), { sun }).shadows).toBe(false);
  });

  test('give way to the day cycle at night', () => {
    const night = { sun: { altitude: -20 } };
    expect(resolved(style, night).light).toEqual(resolved({}, night).light);
    const fixed = resolved(style, { ...night, light: { dayCycle: false } });
    expect(fixed.light.ambientColor).toEqual([0, 0, 1]);
  });

  test('ease to new values', () => {
    const eased = new StyleEnvironment({
      ...lights({ intensity: 1 }),
      transition: { duration: 100 },
    });
    eased.easeFrom(new StyleEnvironment(lights({ intensity: 0 })), 0);
    expect(eased.advance(50)).toBe(true);
    const { light } = resolveEnvironment({}, { center: [0, 0], style: eased });
    expect(light.ambientIntensity).toBeCloseTo(0.5);
  });
});

describe('a root light', () => {
  const light = { position: [1, 90, 60], color: 'red', intensity: 0.3 };

  test('changes nothing until it asks for shadows', () => {
    expect(resolved({ light })).toEqual(resolved({}));
    expect(resolved({ light: { ...light, 'shadow-intensity': 0 } })).toEqual(resolved({}));
    expect(resolved({ light }, { sun })).toEqual(resolved({}, { sun }));
  });

  test('casts from its position, turning with the viewport, and leaves the ground its colours', () => {
    const style = { light: { ...light, 'shadow-intensity': 0.6 } };
    expect(resolved(style, {}, { bearing: 20 })).toMatchObject({
      sun: { azimuth: 110, altitude: 30 },
      light: { sunColor: [1, 0, 0], sunIntensity: 0.3, ambientIntensity: 0.7, prelit: true },
      shadows: { strength: 0.6 },
      sky: false,
    });
    const anchored = { light: { ...style.light, anchor: 'map' } };
    expect(resolved(anchored, {}, { bearing: 20 }).sun.azimuth).toBe(90);
    expect(resolved(style, { sun })).toEqual(resolved({}, { sun, shadows: { strength: 0.6 } }));
  });
});

test('a root fog turns on fog and sky, and follows the zoom', () => {
  const range = byZoom(['literal', [-3, 4]], ['literal', [5, 8]]);
  const style = { fog: { color: 'red', range, 'vertical-range': [500, 900] } };
  const patch = { fog: { color: 'blue', starIntensity: 0.1 } };
  expect(resolved(style, patch, { zoom: 12 })).toMatchObject({
    fog: { color: [1, 0, 0, 1], range: [1, 6], verticalRange: [500, 900], starIntensity: 0.1 },
    sky: { type: 'atmosphere' },
  });
  expect(resolved(style, {}, { zoom: 0 }).fog.range).toEqual([0, 4]);
  expect(resolved(style, { fog: false, sky: false })).toEqual(resolved({}));
});

test('a root fog can read the light and the pitch', () => {
  const fog = {
    color: ['step', ['measure-light', 'brightness'], 'black', 0.2, 'white'],
    'star-intensity': ['/', ['pitch'], 100],
  };
  expect(validateStyle({ version: 8, sources: {}, layers: [], fog }).errors).toEqual([]);
  expect(resolved({ fog }, { sun }, { pitch: 60 }).fog).toMatchObject({
    color: [1, 1, 1, 1],
    starIntensity: 0.6,
  });
  expect(resolved({ fog }, { sun: { altitude: -20 } }).fog.color).toEqual([0, 0, 0, 1]);
});

test("a root sky's expressions are read", () => {
  const sky = { 'sky-color': byZoom('black', 'white'), 'sky-horizon-blend': 0.5 };
  expect(resolved({ sky }, { sun }, { zoom: 11 }).sky).toMatchObject({
    skyColor: [0.25, 0.25, 0.25, 1],
    horizonBlend: 9.2,
  });
});

test('a style can say that it is prelit', () => {
  const style = { metadata: { 'alpenglow:prelit': true } };
  expect(resolved(style, { sun, light: { prelit: false } }).light.prelit).toBe(true);
});

test.each([
  ['lights: array expected', { lights: {} }],
  ['lights[0].type: ', { lights: [null] }],
  ['lights[1]: there can be only one', { lights: [{ type: 'ambient' }, { type: 'ambient' }] }],
  ['lights[0].properties.intensity: ', lights({ intensity: 2 })],
  ['lights[1].properties.direction: ', lights({}, { direction: [1] })],
  ['fog: object expected', { fog: 'thick' }],
  ['fog.colour: unknown property', { fog: { colour: 'red' } }],
  ['fog.color: ', { fog: { color: 'reddish' } }],
])('"%s" is reported, and the rest of the style kept', (message, roots) => {
  const empty = { version: 8, sources: {}, layers: [] };
  const { style, errors } = validateStyle({ ...empty, ...roots });
  expect(errors.map((error) => error.message)).toEqual([expect.stringContaining(message)]);
  expect(style).toEqual(empty);
});
