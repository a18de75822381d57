import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import {
  Geometry,
  Gpu,
  GpuBuffer,
  IndexRanges,
  Program,
  SCREEN_VERTEX_GLSL,
  Target,
  Texture,
  drawScreen,
  type DrawState,
  type TextureOptions,
  type Uniforms,
} from '../src/index.ts';

const canvas = Object.assign(document.createElement('canvas'), { width: 4, height: 1 });
const gl = canvas.getContext('webgl2', { antialias: false })!;
let gpu: Gpu;

beforeEach(() => {
  gpu = new Gpu(gl);
  gpu.bindCanvas();
  gpu.clear({ color: [0, 0, 0, 0], depth: true });
  gpu.setState({});
});
afterEach(() => {
  vi.restoreAllMocks();
  expect(gl.getError()).toBe(gl.NO_ERROR);
  gpu.destroy();
});

function pixel(x = 0) {
  const rgba = new Uint8Array(4);
  gl.readPixels(x, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  return [...rgba];
}

const reds = () => [0, 1, 2, 3].map((x) => pixel(x)[0]);

function screenProgram(declarations: string, color: string, defines?: Record<string, boolean>) {
  const fragment = `${declarations}\nin vec2 v_uv;\nout vec4 o;\nvoid main() { o = ${color}; }`;
  return new Program(gpu, { name: 'test', vertex: SCREEN_VERTEX_GLSL, fragment, defines });
}

function shade(declarations: string, color: string, uniforms: Uniforms) {
  screenProgram(declarations, color).use(uniforms);
  drawScreen(gpu);
  return pixel();
}

function texture(options: Partial<TextureOptions> = {}) {
  return new Texture(gpu, { format: 'RGBA8', width: 1, height: 1, ...options });
}

describe('Program', () => {
  test.each([
    ['float u', 'u', 51],
    ['float u[3]', 'u[2]', [0, 0, 51]],
    ['vec2 u', 'u.y', [0, 51]],
    ['vec3 u', 'u.z', [0, 0, 51]],
    ['vec4 u[2]', 'u[1].x', [0, 0, 0, 0, 51, 0, 0, 0]],
    ['mat3 u', 'u[0][1]', new Float64Array(9).with(1, 51)],
    ['mat4 u', 'u[3][0]', new Float64Array(16).with(12, 51)],
    ['int u', 'u', 51],
    ['bool u', 'u ? 51 : 0', 1],
    ['ivec2 u', 'u.y', [0, 51]],
  ])('sets a uniform %s', (declaration, value, u) => {
    expect(shade(`uniform ${declaration};`, `vec4(${value}) / 255.0`, { u })[0]).toBe(51);
  });

  test('passes over unknown and undefined values, and lets a later group win', () => {
    screenProgram('uniform float u;', 'vec4(u)').use(
      { u: 1, other: 3 },
      { u: 0.2 },
      { u: undefined },
    );
    drawScreen(gpu);
    expect(pixel()[0]).toBe(51);
  });

  test('gives each sampler and block its own binding', () => {
    const [a, b] = [texture(), texture()];
    a.write(new Uint8Array([10, 0, 0, 0]));
    b.write(new Uint8Array([20, 0, 0, 0]));
    const [C, D] = [0.2, 0.4].map(
      (c) => new GpuBuffer(gpu, 'uniform', new Float32Array(4).fill(c)),
    );
    const declarations = 'uniform sampler2D a, b; uniform C { vec4 c; }; uniform D { vec4 d; };';
    const color = 'vec4(texture(a, v_uv).r, texture(b, v_uv).r, c.x, d.x)';
    expect(shade(declarations, color, { a, b, C, D })).toEqual([10, 20, 51, 102]);
  });

  test('keeps its textures through an upload to another', () => {
    const u = texture();
    u.write(new Uint8Array([10, 0, 0, 0]));
    screenProgram('uniform sampler2D u;', 'texture(u, v_uv)').use({ u });
    texture().write(new Uint8Array([99, 0, 0, 0]));
    drawScreen(gpu);
    expect(pixel()[0]).toBe(10);
  });

  test('defines only the flags that are true', () => {
    const declarations = '#if defined(ON) && !defined(OFF)\nconst float c = 1.0;\n#endif';
    screenProgram(declarations, 'vec4(c)', { ON: true, OFF: false }).use();
    drawScreen(gpu);
    expect(pixel()[0]).toBe(255);
  });

  test('throws at first use, with its name and the line at fault', () => {
    const program = screenProgram('float fine;\nfloat broken = nothing;', 'vec4(1.0)');
    expect(() => program.use()).toThrow(/The test shader.*nothing.*\nfloat broken = nothing;$/);
  });

  test('reports stages that do not link', () => {
    expect(() => screenProgram('in float v_lost;', 'vec4(v_lost)').use()).toThrow('v_lost');
  });
});

describe('Texture', () => {
  test.each([
    ['R8', new Uint8Array([64])],
    ['RGBA8', new Uint8Array([64, 0, 0, 0])],
    ['RGBA16F', new Uint16Array([0x3400, 0, 0, 0])],
    ['R32F', new Float32Array([0.25])],
    ['RGBA32F', new Float32Array([0.25, 0, 0, 0])],
  ] as const)('holds %s', (format, texel) => {
    const u = texture({ format });
    u.write(texel);
    expect(u.bytes).toBe(texel.byteLength);
    expect(shade('uniform sampler2D u;', 'texture(u, v_uv)', { u })[0]).toBe(64);
  });

  test('writes a region of one layer, with rows of any length', () => {
    const u = texture({ format: 'R8', width: 4, height: 2, layers: 2 });
    u.write(new Uint8Array([1, 2, 3, 4, 5, 6]), { x: 1, width: 3, layer: 1 });
    shade('uniform sampler2DArray u;', 'texelFetch(u, ivec3(gl_FragCoord.x, 1, 1), 0)', { u });
    expect(reds()).toEqual([0, 4, 5, 6]);
  });

  test('takes an image', async () => {
    const u = texture();
    u.write(await createImageBitmap(new ImageData(new Uint8ClampedArray([1, 2, 3, 255]), 1)));
    expect(shade('uniform sampler2D u;', 'texture(u, v_uv)', { u })).toEqual([1, 2, 3, 255]);
  });

  test.each([
    ['nearest', [0, 0, 200, 200]],
    ['linear', [0, 50, 150, 200]],
  ] as const)('filters by %s, clamped at its edges', (filter, expected) => {
    const u = texture({ format: 'R8', width: 2, filter });
    u.write(new Uint8Array([0, 200]));
    shade('uniform sampler2D u;', 'texture(u, v_uv)', { u });
    expect(reds()).toEqual(expected);
  });
});

describe('Target', () => {
  test('draws into one layer', () => {
    const target = new Target(gpu, { color: texture({ layers: 2 }) });
    for (const layer of [0, 1]) {
      target.bind(layer);
      gpu.clear({ color: [0.2 + layer * 0.2, 0, 0, 0] });
    }
    gpu.bindCanvas();
    shade('uniform sampler2DArray u;', 'texture(u, vec3(0, 0, v_uv.x))', { u: target.color });
    expect(reds()).toEqual([51, 51, 102, 102]);
  });

  test.each([
    [4, 4],
    [4, 1],
  ])('copies %d×%d into a layer with its mipmaps, and can be drawn to again', (width, height) => {
    const size = { width, height, levels: 3, filter: 'linear' } as const;
    const [u, target] = [
      texture({ ...size, layers: 2 }),
      new Target(gpu, { color: texture(size) }),
    ];
    target.bind();
    shade('', 'vec4(v_uv.x > 0.5 ? 0.8 : 0.0)', {});
    target.copyToLayer(u, 1);
    expect(reds()).toEqual([0, 0, 204, 204]);
    gpu.bindCanvas();
    const at = (layer: number, level: number) =>
      `textureLod(u, vec3(0.9, 0.5, ${layer}), ${level}.0).r`;
    const color = `vec4(${at(1, 0)}, ${at(1, 1)}, ${at(1, 2)}, ${at(0, 2)})`;
    expect(shade('uniform sampler2DArray u;', color, { u })).toEqual([204, 204, 102, 0]);
  });

  test('with depth alone feeds a shadow sampler', () => {
    const target = new Target(gpu, {
      depth: texture({ format: 'DEPTH_COMPONENT16', filter: 'shadow' }),
    });
    target.bind();
    gpu.clear({ depth: true });
    const fragment = 'void main() { gl_FragDepth = 0.5; }';
    new Program(gpu, { name: 'depth', vertex: SCREEN_VERTEX_GLSL, fragment }).use();
    drawScreen(gpu);
    gpu.bindCanvas();
    shade('uniform sampler2DShadow u;', 'vec4(texture(u, vec3(v_uv, v_uv.x)))', {
      u: target.depth,
    });
    expect(reds()).toEqual([255, 255, 0, 0]);
  });

  test('needs a texture', () => {
    expect(() => new Target(gpu, {})).toThrow('a colour or a depth texture');
  });
});

describe('Geometry', () => {
  /** One triangle over each pixel, whose red is 10 times its number plus its instance's value. */
  function columns(owner: Gpu, IndexArray: typeof Uint16Array | typeof Uint32Array = Uint16Array) {
    const vertices = [0, 1, 2, 3].flatMap((x) =>
      [
        [x, -1],
        [x + 1, -1],
        [x, 7],
      ].flatMap((xy) => [...xy, 10 * (x + 1)]),
    );
    const geometry = new Geometry(owner, {
      streams: [
        {
          data: new Int8Array(vertices),
          stride: 3,
          attributes: [
            { location: 0, size: 2, type: 'BYTE', offset: 0 },
            { location: 1, size: 1, type: 'UNSIGNED_BYTE', offset: 2, as: 'normalized' },
          ],
        },
        {
          stride: 4,
          perInstance: true,
          attributes: [{ location: 2, size: 1, type: 'UNSIGNED_INT', offset: 0, as: 'integer' }],
        },
      ],
      indices: new IndexArray(Array(12).keys().toArray()),
    });
    geometry.streams[1].write(new Uint32Array([0, 5]));
    new Program(owner, {
      name: 'columns',
      vertex: `
        layout(location = 0) in vec2 a_position;
        layout(location = 1) in float a_red;
        layout(location = 2) in uint a_extra;
        out float v_red;
        void main() {
          v_red = a_red + float(a_extra) / 255.0;
          gl_Position = vec4(a_position.x / 2.0 - 1.0, a_position.y, 0.0, 1.0);
        }`,
      fragment: 'in float v_red; out vec4 o; void main() { o = vec4(v_red); }',
    }).use();
    return geometry;
  }

  test('reads plain, normalized, integer and per-instance attributes', () => {
    columns(gpu).draw(2);
    expect(reds()).toEqual([15, 25, 35, 45]);
  });

  test('keeps its indices when another index buffer is made', () => {
    const geometry = columns(gpu);
    new GpuBuffer(gpu, 'index', new Uint16Array(12)).destroy();
    geometry.draw();
    expect(reds()).toEqual([10, 20, 30, 40]);
  });

  test.each([
    [true, Uint16Array],
    [true, Uint32Array],
    [false, Uint16Array],
    [false, Uint32Array],
  ])(
    'draws only the ranges given, and clears them (multi-draw: %s, case %#)',
    (hasMultiDraw, IndexArray) => {
      if (!hasMultiDraw) vi.spyOn(gl, 'getExtension').mockReturnValue(null);
      gpu = new Gpu(gl);
      expect(gpu.multiDraw !== null).toBe(hasMultiDraw);
      const ranges = new IndexRanges();
      ranges.add(3, 3);
      ranges.add(9, 3);
      columns(gpu, IndexArray).drawRanges(ranges);
      expect(reds()).toEqual([0, 20, 0, 40]);
      expect(ranges.length).toBe(0);
    },
  );

  test('hides what lies behind it only when depth is written, and tested', () => {
    const redAfter = (first: DrawState['depth'], second: DrawState['depth']) => {
      gpu.clear({ color: [0, 0, 0, 0], depth: true });
      gpu.setState({ depth: first });
      columns(gpu).draw();
      gpu.setState({ depth: second });
      return shade('', 'vec4(1.0)', {})[0];
    };
    expect([redAfter('write', 'test'), redAfter('test', 'test'), redAfter('write', 'off')]).toEqual(
      [10, 255, 255],
    );
  });
});

describe('Gpu', () => {
  test.each([
    [{}, [102, 0, 0, 102]],
    [{ blend: 'over' }, [102, 0, 153, 255]],
    [{ blend: 'over-constant-alpha', constantAlpha: 0.5 }, [102, 0, 153, 204]],
    [{ blend: 'add' }, [102, 0, 255, 255]],
    [{ cull: 'back' }, [102, 0, 0, 102]],
    [{ cull: 'front' }, [0, 0, 255, 255]],
    [{ colorWrite: false }, [0, 0, 255, 255]],
  ] as const)('draws red over blue with the state %j', (state, expected) => {
    gpu.setState({ blend: 'add', cull: 'front', colorWrite: false });
    gpu.clear({ color: [0, 0, 1, 1] });
    gpu.setState(state);
    expect(shade('', 'vec4(0.4, 0.0, 0.0, 0.4)', {})).toEqual(expected);
  });

  test('repeats no state call until it is told to forget', () => {
    gpu.setState({ blend: 'over' });
    gl.disable(gl.BLEND);
    gpu.setState({ blend: 'over' });
    expect(gl.isEnabled(gl.BLEND)).toBe(false);
    gpu.forgetState();
    gpu.setState({ blend: 'over' });
    expect(gl.isEnabled(gl.BLEND)).toBe(true);
  });

  test('counts bytes, and frees everything', () => {
    const color = texture({ width: 4, height: 4, layers: 2, levels: 3 });
    const buffer = new GpuBuffer(gpu, 'vertex', new Float32Array(5));
    const target = new Target(gpu, { color });
    expect(gpu.bytes).toBe((16 + 4 + 1) * 2 * 4 + 20);
    buffer.write(new Float32Array(2));
    target.destroy();
    expect(gpu.bytes).toBe(8);
    gpu.destroy();
    expect(gpu.resources.size).toBe(0);
    expect([gl.isTexture(color.handle), gl.isBuffer(buffer.handle)]).toEqual([false, false]);
  });
});
