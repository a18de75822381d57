import { Gpu, Program, SCREEN_VERTEX_GLSL, drawScreen } from '@alpenglow/gl';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SPHERE_TO_TILE_GLSL, tileFrame } from '../src/index.ts';
import { texelsBetween, tilePoints } from './tile-points.ts';

const gl = new OffscreenCanvas(2, 1).getContext('webgl2', { antialias: false });
const gpu = new Gpu(gl);
const fragment = /* glsl */ `${SPHERE_TO_TILE_GLSL}
uniform vec3 u_point;
uniform vec3 u_frame;
out vec4 color;
void main() {
  uint bits = floatBitsToUint(sphereToTile(u_point, u_frame)[int(gl_FragCoord.x)]);
  color = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}`;
const program = new Program(gpu, { name: 'test', vertex: SCREEN_VERTEX_GLSL, fragment });

// Large tiles go through the built-in functions, which GLSL holds only to about 2^-11.
test.for([
  { z: 2, texels: 0.1 },
  { z: 10, texels: 0.0003 },
  { z: 19, texels: 0.0003 },
])('at z$z the shader is within $texels texels', ({ z, texels }) =>
  fc.assert(
    fc.property(tilePoints(z), ({ id, uv, point }) => {
      const bytes = new Uint8Array(8);
      program.use({ u_point: point, u_frame: tileFrame(id) });
      drawScreen(gpu);
      gl.readPixels(0, 0, 2, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      expect(texelsBetween(new Float32Array(bytes.buffer), uv)).toBeLessThan(texels);
    }),
    { seed: 19, numRuns: 100 },
  ),
);
