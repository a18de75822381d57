import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gpu, Program, SCREEN_VERTEX_GLSL, drawScreen } from '@alpenglow/gl';
import {
  DAY_CYCLES,
  LIGHT_GLSL,
  dayCycleLight,
  groundRadiance,
  lightUniforms,
  luminance,
} from '../src/index.ts';
import { STANDARD_RADIANCES, STANDARD_SHARES } from './pinned.ts';

const gl = new OffscreenCanvas(3, 1).getContext('webgl2', { antialias: false });
const gpu = new Gpu(gl);

/** Runs a vec3 expression of `u_input`, and reads each float's bits from a pixel. */
function compile(expression) {
  const fragment = `${LIGHT_GLSL}
    uniform vec4 u_input;
    out vec4 color;
    void main() {
      uint bits = floatBitsToUint((${expression})[int(gl_FragCoord.x)]);
      color = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    }`;
  const program = new Program(gpu, { name: 'test', vertex: SCREEN_VERTEX_GLSL, fragment });
  return (light, altitude, input) => {
    const bytes = new Uint8Array(12);
    program.use(lightUniforms(light, { azimuth: 180, altitude }), { u_input: input });
    drawScreen(gpu);
    gl.readPixels(0, 0, 3, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return [...new Float32Array(bytes.buffer)];
  };
}

const groundAt = compile('groundRadiance(u_input.x, u_input.y)');
const solidAt = compile('solidRadiance(u_input.xyz, vec3(0, 0, 1), u_input.w)');
const applied = compile('applyRadiance(vec3(0.973, 0.957, 0.941), u_input.rgb, u_input.a)');

const sin = (degrees) => Math.sin((degrees * Math.PI) / 180);
const natural = (altitude) => dayCycleLight(DAY_CYCLES.natural, altitude, false);
/** Ground that is tilted towards the sun. */
const ground = (light, altitude, { tilt = 0, sunlight = 1 } = {}) =>
  groundAt(light, altitude, [sin(altitude + tilt), sunlight, 0, 0]);
const wall = (light, altitude, azimuth, sunlight) =>
  solidAt(light, altitude, [sin(azimuth), sin(azimuth + 90), 0, sunlight]);
const roof = (light, altitude, sunlight) => solidAt(light, altitude, [0, 0, 1, sunlight]);
const shown = (radiance, emissive = 0) => applied(natural(0), 0, [...radiance, emissive]);
const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const linear = (radiance) => luminance(radiance.map((value) => value ** 2.2));

/** The shader's fit is good to 0.001, and the pinned values are rounded to 0.0005. */
const TOLERANCE = 0.0015;

test.each(STANDARD_RADIANCES)(
  'the shader gives the known radiance at %d°',
  (altitude, expected) => {
    const light = dayCycleLight(DAY_CYCLES.standard, altitude, false);
    expect(gap(ground(light, altitude), expected)).toBeLessThan(TOLERANCE);
  },
);

test.each(STANDARD_SHARES)(
  'a shadow removes the known direct share at %d°',
  (altitude, ...shares) => {
    for (const [rising, share] of shares.entries()) {
      const light = dayCycleLight(DAY_CYCLES.standard, altitude, rising === 1);
      const kept =
        linear(ground(light, altitude, { sunlight: 0 })) / linear(ground(light, altitude));
      expect(Math.abs(1 - kept - share)).toBeLessThan(TOLERANCE);
    }
  },
);

test('flat ground and roofs agree with the CPU under any light, however strong', async () => {
  const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
  const color = fc.tuple(between(0.3, 1), between(0.3, 1), between(0.3, 1));
  const lights = fc.record({
    ambientColor: color,
    ambientIntensity: between(0.2, 1),
    sunColor: color,
    sunIntensity: between(0, 8),
  });
  await fc.assert(
    fc.property(lights, between(-90, 89), (light, altitude) => {
      const expected = groundRadiance(light, altitude);
      expect(gap(ground(light, altitude), expected)).toBeLessThan(0.001);
      expect(gap(roof(light, altitude, 1), expected)).toBeLessThan(0.001);
    }),
    { seed: 2 },
  );
});

test.each([15, 30, 60])('at 3° a slope of %d° is warm, and 1.5 times the shaded valley', (tilt) => {
  const slope = shown(ground(natural(3), 3, { tilt }));
  const valley = shown(ground(natural(3), 3, { sunlight: 0 }));
  expect(slope[0] / slope[2]).toBeGreaterThan(1.25);
  expect(luminance(slope) / luminance(valley)).toBeGreaterThan(1.5);
});

test.each([0, 3, 10, 20])('pale slopes keep their relief and never clip at %d°', (altitude) => {
  const colors = [-20, 0, 10, 20, 30].map((tilt) =>
    shown(ground(natural(altitude), altitude, { tilt })),
  );
  for (let i = 1; i < colors.length; i++) {
    expect(luminance(colors[i]) - luminance(colors[i - 1])).toBeGreaterThan(0.01);
  }
  const square = shown(ground(natural(altitude), altitude, { tilt: 90 - altitude }));
  expect(square[0]).toBeLessThan(1);
  expect(square[0] - square[2]).toBeGreaterThan(0.08);
});

test.each([-20, 3, 20, 60])(
  'shaded walls differ from each other and from roofs at %d°',
  (altitude) => {
    const light = natural(altitude);
    const walls = [0, 90, 180].map((azimuth) => wall(light, altitude, azimuth, 0));
    const tones = [...walls, roof(light, altitude, 0)].map(luminance);
    for (let i = 1; i < tones.length; i++) expect(tones[i] / tones[i - 1]).toBeGreaterThan(1.03);
  },
);

test('peaks glow just after sunset, and nothing is lit from under the ground at night', () => {
  const peak = ground(natural(-1.5), -1.5, { tilt: 40 });
  expect(peak[0]).toBeGreaterThan(1.8 * ground(natural(-1.5), -1.5)[0]);
  const night = dayCycleLight(DAY_CYCLES.standard, -10, false);
  expect(wall(night, -10, 180, 1)).toEqual(wall(night, -10, 180, 0));
});

test('pre-lit ground takes shadows and nothing else', () => {
  const light = { ...natural(10), prelit: true };
  for (const tilt of [-40, 0, 40])
    expect(gap(ground(light, 10, { tilt }), [1, 1, 1])).toBeLessThan(1e-4);
  expect(ground(light, 10, { sunlight: 0 })[1]).toBeLessThan(0.75);
  expect(wall(light, 10, 90, 1)).toEqual(wall(natural(10), 10, 90, 1));
});

test('buildingAmbient lights buildings and leaves the ground alone', () => {
  const light = { ...natural(30), buildingAmbient: 1 };
  expect(gap(roof(light, 30, 0), light.ambientColor)).toBeLessThan(0.001);
  expect(ground(light, 30)).toEqual(ground(natural(30), 30));
});

test('the emissive share of a colour ignores the light', () => {
  expect(gap(shown([0.2, 0.4, 0.6], 1), [0.973, 0.957, 0.941])).toBeLessThan(1e-6);
  expect(gap(shown([0.2, 0.4, 0.6], 0.5), [0.5838, 0.6699, 0.7528])).toBeLessThan(1e-6);
});
