import { Geometry, Gpu, Program, Target, Texture } from '@alpenglow/gl';
import {
  SHADOW_FRAGMENT_GLSL,
  SHADOW_VERTEX_GLSL,
  ShadowCascades,
  shadowDefines,
} from '../src/index.ts';
import { HEIGHT, RADIANS, WIDTH, dot, frameOf, scale, type Shot, type Vec3 } from './camera.ts';

export interface Box {
  x: number;
  y: number;
  side: number;
  height: number;
  /** Degrees anticlockwise. */
  turn?: number;
}

const PLACE = /* glsl */ `
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
uniform mat4 u_matrix;
uniform vec3 u_origin;
`;

/** Boxes on flat ground. Red is `shadowSunlight`, green N·L from -1 to 1, and blue marks a box. */
export class Scene {
  readonly gpu: Gpu;
  readonly shadows: ShadowCascades;
  pagesDrawn = 0;
  readonly #target: Target;
  readonly #caster: Program;
  readonly #receivers = new Map<string, Program>();

  constructor() {
    const gpu = new Gpu(document.createElement('canvas').getContext('webgl2')!);
    const size = { width: WIDTH, height: HEIGHT };
    this.gpu = gpu;
    this.shadows = new ShadowCascades(gpu);
    this.#target = new Target(gpu, {
      color: new Texture(gpu, { format: 'RGBA8', ...size }),
      depth: new Texture(gpu, { format: 'DEPTH_COMPONENT24', ...size }),
    });
    this.#caster = new Program(gpu, {
      name: 'caster',
      vertex: `${PLACE} void main() { gl_Position = u_matrix * vec4(a_position - u_origin, 1.0); }`,
      fragment: 'void main() {}',
    });
  }

  #receiverFor(defines: Record<string, boolean>) {
    const key = JSON.stringify(defines);
    const receiver =
      this.#receivers.get(key) ??
      new Program(this.gpu, {
        name: 'receiver',
        defines,
        vertex: /* glsl */ `${PLACE}${SHADOW_VERTEX_GLSL}
        uniform vec3 u_sun;
        out vec3 v_shadow;
        out vec2 v_face;
        void main() {
          v_shadow = shadowCoord(a_position - u_origin, a_normal);
          v_face = vec2(dot(a_normal, u_sun) * 0.5 + 0.5, length(a_normal));
          gl_Position = u_matrix * vec4(a_position - u_origin, 1.0);
        }`,
        fragment: /* glsl */ `${SHADOW_FRAGMENT_GLSL}
        in vec3 v_shadow;
        in vec2 v_face;
        out vec4 color;
        void main() {
          color = vec4(shadowSunlight(v_shadow), v_face, 1.0);
        }`,
      });
    this.#receivers.set(key, receiver);
    return receiver;
  }

  /** With `update` false, the shadows stay as they are. */
  draw(boxes: Box[], shot: Shot, update = true) {
    const { gpu } = this;
    const frame = frameOf({ revision: boxes, ...shot });
    const { view, right, up, center } = frame;
    const u_origin = [...center, 0];
    const solids = this.#geometry(boxes.flatMap(boxQuads));
    const ground = this.#geometry(
      [roofQuad(cornersOf({ ...ORIGIN, side: 20 * view.distance }), 0)],
      0,
    );
    if (update) {
      this.shadows.update(frame, (u_matrix) => {
        this.pagesDrawn++;
        this.#caster.use({ u_matrix, u_origin });
        solids.draw();
      });
    }

    // A perspective matrix with no far plane.
    const row = (axis: Vec3, shift = 0) => [...axis, shift - dot(axis, view.eye)];
    const rows = [
      row(scale(right, (3 * HEIGHT) / WIDTH)),
      row(scale(up, 3)),
      row([...view.forward], -2 * view.near),
      row([...view.forward]),
    ];
    const u_matrix = Array.from({ length: 16 }, (_, i) => rows[i % 4][i >> 2]);
    this.#target.bind();
    gpu.clear({ color: [1, 0.5, 0, 1], depth: true });
    gpu.setState({ depth: 'write', cull: 'back' });
    const receiver = this.#receiverFor(shadowDefines(frame.options));
    receiver.use(this.shadows.uniforms, { u_matrix, u_origin, u_sun: frame.sunDirection });
    solids.draw();
    receiver.set({ u_origin: [0, 0, 0] });
    ground.draw();
    const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
    gpu.gl.readPixels(0, 0, WIDTH, HEIGHT, gpu.gl.RGBA, gpu.gl.UNSIGNED_BYTE, pixels);
    solids.destroy();
    ground.destroy();

    /** The sunlight drawn where a point of the world shows, between the four nearest pixels. */
    const sunlightAt = (x: number, y: number, z = 0) => {
      const [clipX, clipY, , w] = rows.map(
        ([a, b, c, d]) => a * (x - center[0]) + b * (y - center[1]) + c * z + d,
      );
      const [px, py] = [((clipX / w + 1) * WIDTH - 1) / 2, ((clipY / w + 1) * HEIGHT - 1) / 2];
      if (!(px >= 0 && px < WIDTH - 1 && py >= 0 && py < HEIGHT - 1)) throw new Error('Off screen');
      const at = (dx: number, dy: number) =>
        pixels[4 * ((Math.floor(py) + dy) * WIDTH + Math.floor(px) + dx)] / 255;
      const across = (dy: number) => at(0, dy) + (at(1, dy) - at(0, dy)) * (px % 1);
      return across(0) + (across(1) - across(0)) * (py % 1);
    };
    return { pixels, sunlightAt, frame };
  }

  #geometry(quads: Quad[], normalLength = 1) {
    const data = quads.flatMap(({ corners, normal }) =>
      corners.flatMap((corner) => [...corner, ...scale(normal, normalLength)]),
    );
    const attributes = [0, 1].map(
      (location) => ({ location, size: 3, type: 'FLOAT', offset: 12 * location }) as const,
    );
    return new Geometry(this.gpu, {
      streams: [{ data: new Float32Array(data), stride: 24, attributes }],
      indices: new Uint32Array(quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((k) => 4 * i + k))),
    });
  }
}

interface Quad {
  corners: number[][];
  normal: Vec3;
}

const ORIGIN = { x: 0, y: 0, height: 0 };

function cornersOf({ x, y, side, turn = 0 }: Box) {
  return [45, 135, 225, 315].map((angle) => [
    x + side * Math.SQRT1_2 * Math.cos((angle + turn) * RADIANS),
    y + side * Math.SQRT1_2 * Math.sin((angle + turn) * RADIANS),
  ]);
}

function roofQuad(corners: number[][], height: number): Quad {
  return { corners: corners.map((corner) => [...corner, height]), normal: [0, 0, 1] };
}

function boxQuads(box: Box): Quad[] {
  const { side, height } = box;
  const corners = cornersOf(box);
  const walls = corners.map((a, i): Quad => {
    const b = corners[(i + 1) % 4];
    return {
      corners: [a.concat(0), b.concat(0), b.concat(height), a.concat(height)],
      normal: [(b[1] - a[1]) / side, (a[0] - b[0]) / side, 0],
    };
  });
  return [roofQuad(corners, height), ...walls];
}
