import { expect, test } from './harness/index.ts';
import { smokeScene } from './harness/smoke-scene.ts';

/** Makes the page's WebGL2 the least that the standard allows, and notes what asks for more. */
function maskContext() {
  const GL = WebGL2RenderingContext.prototype;
  const faults: string[] = [];
  const programs = new Set<WebGLProgram>();
  Object.assign(globalThis, { faults, programs });
  const limit = (what: string, value: number, most: number) =>
    value > most && faults.push(`${what}: ${value} of ${most}`);
  const wrap = (name: string, instead: (this: typeof GL, call, ...args) => unknown) => {
    const call = Reflect.get(GL, name);
    Reflect.set(GL, name, function (this: typeof GL, ...args: unknown[]) {
      return instead.call(this, call.bind(this), ...args);
    });
  };
  const sizes: number[] = [GL.MAX_TEXTURE_SIZE, GL.MAX_RENDERBUFFER_SIZE];
  wrap('getExtension', () => null);
  wrap('getParameter', (call, name) => (sizes.includes(name) ? 2048 : call(name)));
  for (const name of ['texStorage2D', 'texStorage3D']) {
    wrap(name, (call, ...args) => {
      limit('texture side', Math.max(args[3], args[4]), 2048);
      limit('texture layers', args[5], 256);
      call(...args);
    });
  }
  wrap('linkProgram', function (call, program) {
    call(program);
    programs.add(program);
    const get = (name: GLenum) => this.getProgramParameter(program, name);
    let [vectors, samplers] = [0, 0];
    const [vertex, fragment] = this.getAttachedShaders(program)!.map((s) =>
      this.getShaderSource(s)!,
    );
    for (let i = 0; i < get(GL.ACTIVE_UNIFORMS); i++) {
      const { name, size, type } = this.getActiveUniform(program, i)!;
      if (!this.getUniformLocation(program, name)) continue;
      if (RegExp(`sampler\\w+ ${name.split('[')[0]}\\b`).test(vertex + fragment)) samplers += size;
      else vectors += size * (type === GL.FLOAT_MAT4 ? 4 : type === GL.FLOAT_MAT3 ? 3 : 1);
    }
    // Both stages together, held to the limit of the smaller.
    limit('uniform vectors', vectors, 224);
    limit('samplers', samplers, 16);
    limit('attributes', get(GL.ACTIVE_ATTRIBUTES), 16);
    // Of all variants, so no fewer than this one has.
    limit('varyings', new Set(vertex.match(/\bv_\w+/g)).size, 15);
    limit('uniform blocks', get(GL.ACTIVE_UNIFORM_BLOCKS), 12);
    for (let i = 0; i < get(GL.ACTIVE_UNIFORM_BLOCKS); i++) {
      const bytes = this.getActiveUniformBlockParameter(program, i, GL.UNIFORM_BLOCK_DATA_SIZE);
      limit('uniform block bytes', bytes, 16_384);
    }
  });
}

test('the same map draws with the least limits and no extension', async ({
  site,
  page,
  open,
  annotate,
}) => {
  const scene = smokeScene(site);
  const full = await (await open(scene)).picture();
  await page.evaluate(maskContext);
  const map = await open(scene);
  const share = (await map.picture()).differingShare(full);
  await annotate(`${(100 * share).toFixed(1)}% of blocks differ`);
  expect(share).toBeLessThan(0.03);
  await map.call('setProjection', { type: 'mercator' });
  await map.call('setTerrain', null);
  await map.call('setEnvironment', { shadows: { mapSize: 4096, cascades: 4 } });
  await map.picture();
  await map.call('setEnvironment', null);
  await map.picture();
  expect(await map.errors()).toEqual([]);
  expect(await page.evaluate('faults')).toEqual([]);
  expect(await page.evaluate('programs.size')).toBeGreaterThan(10);
});
