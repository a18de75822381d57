import { Gpu, Program, SCREEN_VERTEX_GLSL, Texture, drawScreen } from '@alpenglow/gl';
import { expect, test } from 'vitest';
import { TERRAIN_SHADE_GLSL, shadeTile, terrainNormal, terrainSunlight } from '../src/index.ts';
import { makeField, mountains, texelAt } from './terrain.ts';

test('the shader reads a magnified shade map as its CPU twin does', () => {
  const pixels = 128;
  const id = { z: 12, x: 2177, y: 1436 };
  const map = shadeTile(makeField([id], mountains, 32), id, { azimuth: 220, altitude: 12 }, 1);
  const gl = new OffscreenCanvas(pixels, pixels).getContext('webgl2', { antialias: false })!;
  const gpu = new Gpu(gl);
  const texture = new Texture(gpu, {
    format: 'RGBA16F',
    width: map.size,
    height: map.size,
    filter: 'linear',
  });
  texture.write(map.texels);
  const fragment = /* glsl */ `
    ${TERRAIN_SHADE_GLSL}
    uniform sampler2D u_shade;
    out vec4 color;
    void main() {
      vec4 texel = texture(u_shade, (gl_FragCoord.xy / 4.0 + 1.0) / 34.0);
      color = vec4(terrainNormal(texel) * 0.5 + 0.5, terrainSunlight(texel, 20.0));
    }`;
  new Program(gpu, { name: 'shade', vertex: SCREEN_VERTEX_GLSL, fragment }).use({
    u_shade: texture,
  });
  gpu.bindCanvas();
  drawScreen(gpu);
  const drawn = new Uint8Array(pixels * pixels * 4);
  gl.readPixels(0, 0, pixels, pixels, gl.RGBA, gl.UNSIGNED_BYTE, drawn);

  let worst = 0;
  for (let i = 0; i < pixels * pixels; i++) {
    const [u, v] = [(i % pixels) + 0.5, Math.floor(i / pixels) + 0.5];
    const texel = texelAt(map, id, (id.x + u / pixels) / 4096, (id.y + v / pixels) / 4096);
    [...terrainNormal(texel).map((n) => n / 2 + 0.5), terrainSunlight(texel, 20)].forEach(
      (value, c) => {
        worst = Math.max(worst, Math.abs(value * 255 - drawn[i * 4 + c]));
      },
    );
  }
  expect(worst).toBeLessThan(1.5);
  expect(new Set(drawn.filter((_, i) => i % 4 === 3)).size).toBeGreaterThan(100);
});
