import { Gpu, Program, SCREEN_VERTEX_GLSL, Target, Texture, drawScreen } from '@alpenglow/gl';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EARTH_RADIUS, SURFACE_GLSL, Surface, mercatorY } from '../src/index.ts';
import { between } from './arbitraries.ts';

const COUNT = 256;
const gl = document.createElement('canvas').getContext('webgl2');
// Only to read the results back unrounded.
gl.getExtension('EXT_color_buffer_float');
const gpu = new Gpu(gl);
const input = new Texture(gpu, { format: 'RGBA32F', width: COUNT, height: 1 });
const target = new Target(gpu, {
  color: new Texture(gpu, { format: 'RGBA32F', width: COUNT, height: 4 }),
});
const fragment = /* glsl */ `
${SURFACE_GLSL}
uniform vec4 u_surface;
uniform sampler2D u_input;
out vec4 result;
void main() {
  vec3 point = texelFetch(u_input, ivec2(gl_FragCoord.x, 0), 0).xyz;
  int row = int(gl_FragCoord.y);
  mat3 frame = surfaceFrame(u_surface, point.xy);
  result = vec4(row == 3 ? placeOnSurface(u_surface, point.xy, point.z) : frame[row % 3], 1.0);
}`;
const [plane, sphere] = [false, true].map(
  (SPHERE) =>
    new Program(gpu, {
      name: 'surface',
      vertex: SCREEN_VERTEX_GLSL,
      fragment,
      defines: { SPHERE },
    }),
);

/** The worst misses of the GLSL, in metres and in axis lengths, over offsets from these ranges. */
async function worstErrors(surface, ranges, program = surface.curvature ? sphere : plane) {
  const point = fc.tuple(...ranges.map((range) => between(...range)), fc.constant(0));
  const points = new Float32Array((await fc.sample(point, { seed: 3, numRuns: COUNT })).flat());
  input.write(points);
  target.bind();
  program.use({ u_surface: surface.uniform, u_input: input });
  drawScreen(gpu);
  const results = new Float32Array(COUNT * 16);
  gl.readPixels(0, 0, COUNT, 4, gl.RGBA, gl.FLOAT, results);
  const worst = { place: 0, frame: 0 };
  for (let i = 0; i < COUNT; i++) {
    const [x, y, height] = [
      surface.x + points[4 * i],
      surface.y + points[4 * i + 1],
      points[4 * i + 2],
    ];
    const expected = [...surface.frame(x, y), surface.place([0, 0, 0], x, y, height)];
    for (const [row, vector] of expected.entries()) {
      const miss = Math.hypot(
        ...vector.map((v, axis) => v - results[4 * (row * COUNT + i) + axis]),
      );
      const key = row === 3 ? 'place' : 'frame';
      worst[key] = Math.max(worst[key], miss);
    }
  }
  return worst;
}

const cases = [0, 0.01, 0.5, 1].flatMap((k) => [0, 47, 85, -85].map((lat) => [k, lat]));

test.each(cases)(
  'at z22, curvature %d and latitude %d, GLSL is within 0.005 px',
  async (curvature, lat) => {
    const surface = new Surface({ x: 0.7, y: mercatorY(lat), curvature });
    const pixel = 1 / (512 * 2 ** 22);
    const metresPerPixel = pixel * surface.metresPerWorld;
    const screen = [-2000 * pixel, 2000 * pixel];
    const worst = await worstErrors(surface, [screen, screen, [0, 2000 * metresPerPixel]]);
    expect(worst.place / metresPerPixel).toBeLessThan(0.005);
    expect(worst.frame).toBeLessThan(1e-6);
  },
);

test.each([0, 47, 85, -85, 89.999, -89.999])(
  'from latitude %d, GLSL places the whole earth within 20 millionths of its radius',
  async (lat) => {
    const surface = new Surface({ x: 0.2, y: mercatorY(lat), curvature: 1 });
    const worst = await worstErrors(surface, [
      [-1, 1],
      [-surface.y, 1 - surface.y],
      [0, 9000],
    ]);
    expect(worst.place / EARTH_RADIUS).toBeLessThan(2e-5);
    expect(worst.frame).toBeLessThan(2e-5);
  },
);

test.each([-85, 0, 85])('from latitude %d, two worlds past the edge is the pole', async (lat) => {
  const surface = new Surface({ x: 0.2, y: mercatorY(lat), curvature: 1 });
  const worst = await worstErrors(surface, [
    [-1, 1],
    [-2 - surface.y, -surface.y],
    [0, 0],
  ]);
  expect(worst.place / EARTH_RADIUS).toBeLessThan(2e-5);
});

test('the sphere’s program draws the plane too, to a centimetre over 4 km', async () => {
  const surface = new Surface({ x: 0.7, y: 0.4, curvature: 0 });
  const near = [-1e-4, 1e-4];
  const worst = await worstErrors(surface, [near, near, [0, 1000]], sphere);
  expect(worst.place).toBeLessThan(0.01);
});
