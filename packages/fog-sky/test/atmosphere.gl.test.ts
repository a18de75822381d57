import { Gpu, Program, SCREEN_VERTEX_GLSL, drawScreen } from '@alpenglow/gl';
import { DAY_CYCLES, dayCycleLight, luminance } from '@alpenglow/lighting';
import { expect, test, vi } from 'vitest';
import { View } from '@alpenglow/projection';
import { Atmosphere, FOG_GLSL } from '../src/index.ts';
import { FOG, SKY } from './options.ts';

const [width, height] = [320, 200];
const gl = new OffscreenCanvas(width, height).getContext('webgl2', { antialias: false });
const gpu = new Gpu(gl);
const atmosphere = new Atmosphere(gpu);

const probe = new Program(gpu, {
  name: 'probe',
  vertex: `${FOG_GLSL}
    uniform vec4 u_point;
    out vec4 v_fog;
    void main() {
      v_fog = fogAt(u_point.xyz, u_point.w);
      gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.0, 0.5) - vec4(0.5, 0.5, 0.0, 0.0);
    }`,
  fragment: 'in vec4 v_fog; out vec4 color; void main() { color = v_fog; }',
});

/** Black ground at sea level, on the plane, which ends at the far plane. */
const ground = new Program(gpu, {
  name: 'ground',
  vertex: SCREEN_VERTEX_GLSL,
  fragment: `${FOG_GLSL}
    uniform mat3 u_rayBasis;
    uniform vec2 u_heightAndFar;
    in vec2 v_uv;
    out vec4 color;
    void main() {
      vec3 ray = u_rayBasis * vec3(v_uv * 2.0 - 1.0, 1.0);
      float depth = u_heightAndFar.x / -ray.z;
      if (depth < 0.0 || depth > u_heightAndFar.y) discard;
      color = mixFog(vec4(0, 0, 0, 1), fogAt(ray * depth, 0.0));
      gl_FragDepth = 0.5;
    }`,
});

function setUp({
  altitude = 30,
  azimuth = 0,
  curvature = 0,
  sky = SKY,
  fog = FOG,
  ...camera
} = {}) {
  const view = new View(
    { center: [0, 0], zoom: 12, bearing: 0, pitch: 80, ...camera },
    { width, height, curvature },
  );
  const light = dayCycleLight(DAY_CYCLES.natural, altitude, false);
  atmosphere.update({ view, sun: { azimuth, altitude }, light, sky, fog });
  return view;
}

/** Returns a reader of pixels, with y down. */
function readPicture() {
  const bytes = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const at = (x, y) => [...bytes.subarray(4 * ((height - 1 - y) * width + x)).subarray(0, 4)];
  return Object.assign(at, { bytes });
}

function render(options) {
  const view = setUp(options);
  gpu.clear({ color: [0, 0, 0, 0], depth: true });
  if (!view.curvature) {
    ground.use(atmosphere.fogUniforms, {
      u_rayBasis: view.rayBasis,
      u_heightAndFar: [view.eyeHeight, view.far],
    });
    drawScreen(gpu);
  }
  atmosphere.drawSky();
  return { view, pixel: readPicture() };
}

function fogAt(view, distances, { direction = view.forward, metres = 0 } = {}) {
  gpu.setState({});
  probe.use(atmosphere.fogUniforms, {
    u_point: [...direction.map((part) => part * distances * view.distance), metres],
  });
  drawScreen(gpu);
  return readPicture()(0, 0).map((value) => value / 255);
}

const gap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
const countDifferent = (a, b) =>
  a.bytes.filter((value, i) => Math.abs(value - b.bytes[i]) > 20).length;

test.each([60, 5, 0, -4, -20])(
  'ground meets sky with no gap or seam, with the sun at %d°',
  (altitude) => {
    const thin = { ...FOG, color: [1, 0.5, 0.5, 0.3], range: [30, 40], verticalRange: [-20, -10] };
    for (const [azimuth, pitch, fog] of [
      [0, 80, FOG],
      [90, 72, FOG],
      [180, 85, FOG],
      [40, 75, thin],
    ]) {
      const { view, pixel } = render({ altitude, azimuth, pitch, fog });
      expect(pixel.bytes.every((value, i) => i % 4 < 3 || value === 255)).toBe(true);
      // The lowest row of sky, against ground at the far plane in the same direction.
      const y = Math.ceil(((1 - view.horizonNdcY) / 2) * height) - 2;
      for (const x of [0, 100, 160, 319]) {
        const direction = view.ray(x + 0.5, y + 0.5);
        const fogged = fogAt(view, view.far / view.distance, { direction }).map(
          (value) => value * 255,
        );
        expect(gap(fogged, pixel(x, y))).toBeLessThanOrEqual(1);
      }
    }
  },
);

test('the sky below the horizon has the colour of the sky on it', () => {
  const { view, pixel } = render({ altitude: 2, azimuth: 25, pitch: 76 });
  const horizon = Math.floor(height / 2 - view.focalLength * Math.tan((14 * Math.PI) / 180));
  for (const x of [0, 80, 160])
    expect(gap(pixel(x, horizon), pixel(x, horizon + 4))).toBeLessThanOrEqual(3);
  expect(pixel(319, horizon + 4)[0]).toBeGreaterThan(pixel(0, horizon + 4)[0] + 15);
});

test('the default fog spares the centre and a view from above, and deepens over the ridges', () => {
  const above = setUp({ pitch: 0 });
  expect(fogAt(above, 1.2, { direction: above.ray(0, 0) })).toEqual([0, 0, 0, 0]);
  const view = setUp({ pitch: 65 });
  const [centre, near, middle] = [1, 2, 3.3].map((distances) => fogAt(view, distances)[3]);
  expect(centre).toBe(0);
  expect(near).toBeGreaterThan(0.08);
  expect(middle).toBeGreaterThan(near + 0.12);
  expect(middle).toBeLessThan(0.4);
});

test('the fog does not jump as the horizon comes into view', () => {
  const amounts = [];
  for (let pitch = 66; pitch < 72; pitch += 0.25)
    amounts.push(fogAt(setUp({ pitch }), 5, { direction: [0, 0.99, -0.14] })[3]);
  expect(Math.max(...amounts) - Math.min(...amounts)).toBeLessThan(0.03);
});

test('the fog is dark at night, in its own colour or in a stated one', () => {
  for (const fog of [FOG, { ...FOG, color: [1, 1, 1, 1] }]) {
    expect(luminance(fogAt(setUp({ altitude: -20, fog }), 30))).toBeLessThan(0.3);
    expect(luminance(fogAt(setUp({ altitude: 50, fog }), 30))).toBeGreaterThan(0.8);
  }
});

test('a range sets where the fog starts and is opaque, and a vertical range where it ends', () => {
  const view = setUp({ fog: { ...FOG, range: [0.5, 2], verticalRange: [100, 300] } });
  expect([0.5, 2].map((distances) => fogAt(view, distances)[3])).toEqual([0, 1]);
  expect(fogAt(view, 2, { metres: 200 })[3]).toBeCloseTo(0.5, 2);
  expect(fogAt(view, 2, { metres: 300 })[3]).toBe(0);
});

test('there is no fog when it is off, or from orbit', () => {
  expect(fogAt(setUp({ fog: false }), 50)).toEqual([0, 0, 0, 0]);
  expect(fogAt(setUp({ fog: false, sky: false }), 50)).toEqual([0, 0, 0, 0]);
  expect(fogAt(setUp({ curvature: 1, zoom: 2, pitch: 60 }), 3)).toEqual([0, 0, 0, 0]);
});

test('the sun is drawn where it stands, unless it is turned off', () => {
  // 10° above the middle of a screen whose focal length is 300 pixels.
  const [x, y] = [160, Math.floor(100 - 300 * Math.tan(Math.PI / 18))];
  const options = { altitude: 5, azimuth: 70, bearing: 70, pitch: 85 };
  const on = render(options).pixel;
  const off = render({ ...options, sky: { ...SKY, sunDisc: false } }).pixel;
  expect(luminance(on(x, y))).toBeGreaterThan(luminance(off(x, y)) + 10);
  expect(gap(on(x - 60, y), off(x - 60, y))).toBeLessThanOrEqual(3);
});

test('stars show at night and not by day', () => {
  const stars = (altitude) => {
    const starless = render({ altitude, pitch: 85, fog: { ...FOG, starIntensity: 0 } }).pixel;
    return countDifferent(render({ altitude, pitch: 85 }).pixel, starless);
  };
  expect(stars(-25)).toBeGreaterThan(100);
  expect(stars(10)).toBe(0);
});

test('a dark sky is dithered, so that its rows show no bands', () => {
  const { pixel } = render({ altitude: -25, pitch: 85, fog: { ...FOG, starIntensity: 0 } });
  const mean = (y) =>
    Array.from({ length: 20 }, (_, i) => pixel(150 + i, y)[1]).reduce((a, b) => a + b) / 20;
  for (let y = 0; y < 50; y++) expect(Math.abs(mean(y + 1) - mean(y))).toBeLessThan(0.6);
});

test('the earth has a blue limb and black space around it', () => {
  const { view, pixel } = render({
    curvature: 1,
    zoom: 0,
    pitch: 0,
    altitude: 80,
    fog: { ...FOG, starIntensity: 0 },
  });
  const limb = Math.round(
    160 + view.focalLength * Math.tan(Math.asin(6_371_009 / (6_371_009 + view.eyeHeight))),
  );
  const [red, , blue] = pixel(limb + 1, 100);
  expect(blue).toBeGreaterThan(red + 30);
  expect(luminance(pixel(limb + 12, 100))).toBeLessThan(2);
});

test('a pan or a turn keeps the table, and a day creates no GL object', () => {
  setUp();
  const uploads = vi.spyOn(gl, 'texSubImage2D');
  const objects = [...gpu.resources];
  for (let i = 0; i < 20; i++)
    setUp({ center: [i / 100, 0], bearing: 9 * i, azimuth: i, altitude: 30 + i / 1000 });
  expect(uploads).not.toHaveBeenCalled();
  for (let altitude = -60; altitude < 60; altitude += 10) render({ altitude });
  expect(uploads).toHaveBeenCalledTimes(12);
  expect([...gpu.resources]).toEqual(objects);
  expect(gl.getError()).toBe(gl.NO_ERROR);
});

test('with no sun it is day, and destroy frees everything', () => {
  const before = gpu.resources.size;
  const other = new Atmosphere(gpu);
  other.update({ view: setUp(), sky: SKY, fog: false });
  gpu.clear({ color: [0, 0, 0, 0], depth: true });
  other.drawSky();
  expect(readPicture()(160, 0)[2]).toBeGreaterThan(200);
  other.destroy();
  expect(gpu.resources.size).toBe(before);
});
