import { around, expect, near, styleOf, test, type MapHandle } from './harness/index.ts';

const { center, at, from } = around([10, 45]);

/** Adds a red dot at a place and a height. It leaves the context in as bad a state as it can. */
function addDot(map: MapHandle, place: [number, number], height: number): Promise<void> {
  return map.run(
    (own, dot) => {
      own.addLayer({
        id: `dot at ${dot.height}`,
        type: 'custom',
        renderingMode: '3d',
        render(gl, { shaderData, defaultProjectionData: data }) {
          const { x, y, z } = alpenglow.MercatorCoordinate.fromLngLat(dot.place, dot.height);
          const elevation = shaderData.variantName === 'globe' ? dot.height : z;
          const position = `projectTileFor3D(vec2(${x}, ${y}), float(${elevation}))`;
          const program = gl.createProgram();
          const sources = [
            `${shaderData.vertexShaderPrelude}
            void main() { gl_Position = ${position}; gl_PointSize = 12.0; }`,
            'out lowp vec4 color; void main() { color = vec4(1, 0, 0, 1); }',
          ];
          for (const [stage, source] of sources.entries()) {
            const shader = gl.createShader(stage ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
            gl.shaderSource(shader, `#version 300 es\n${source}`);
            gl.compileShader(shader);
            gl.attachShader(program, shader);
          }
          gl.linkProgram(program);
          gl.useProgram(program);
          const uniform = (name: string) => gl.getUniformLocation(program, `u_projection_${name}`);
          gl.uniformMatrix4fv(uniform('matrix'), false, data.mainMatrix);
          gl.uniformMatrix4fv(uniform('fallback_matrix'), false, data.fallbackMatrix);
          gl.uniform4fv(uniform('tile_mercator_coords'), data.tileMercatorCoords);
          gl.uniform1f(uniform('transition'), data.projectionTransition);
          gl.disableVertexAttribArray(3);
          gl.drawArrays(gl.POINTS, 0, 1);

          gl.enableVertexAttribArray(3);
          gl.enable(gl.SCISSOR_TEST);
          gl.scissor(0, 0, 1, 1);
          gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
          gl.frontFace(gl.CW);
          gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
        },
      });
    },
    { place, height },
  );
}

const isRed = ([red, green]: number[]) => red > 250 && green < 5;

test.for(['mercator', 'vertical-perspective'])(
  'on %s terrain, a 3D layer stands where it says and a ridge hides it',
  async (type, { site, open }) => {
    const dem = site.demSource(
      (lng, lat) => Math.max(0, 3000 - Math.abs(from(lng, lat)[1] + 4000)),
      10,
    );
    const root = { sources: { dem }, terrain: { source: 'dem' }, projection: { type } };
    const map = await open({
      style: styleOf({ ...root, background: '#080' }),
      center,
      zoom: 9,
      pitch: 70,
    });
    await addDot(map, center, 100);
    expect((await map.picture()).count(isRed)).toBe(0);
    await addDot(map, center, 5000);
    const picture = await map.picture();
    // 5000 m is 46 px at this zoom, seen at 70° from 384 px away.
    expect(picture.at(128, 128 - (46.2 * 0.94 * 384) / (384 - 46.2 * 0.342))).toEqual(
      near(255, 0, 0),
    );
    expect(picture.count(isRed)).toBe(144);
    expect(picture.at(20, 240)).toEqual(near(0, 136, 0));
  },
);

test.for(['mercator', 'globe'])('on %s, its matrices are MapLibre’s', async (type, { open }) => {
  const style = styleOf({ projection: { type } });
  const options = { style, center, zoom: 5, pitch: 40, bearing: 30 };
  const [ours, theirs] = await Array.fromAsync([undefined, 'maplibre' as const], async (engine) => {
    const map = await open({ ...options, engine });
    const matrices = await map.run(
      (own) =>
        new Promise<number[][]>((resolve) => {
          own.addLayer({
            id: 'probe',
            type: 'custom',
            render(
              _gl,
              { defaultProjectionData: data, modelViewProjectionMatrix, projectionMatrix },
            ) {
              const all = [data.mainMatrix, modelViewProjectionMatrix, projectionMatrix];
              resolve([...all.map((matrix) => [...matrix]), [...data.clippingPlane].slice(0, 2)]);
            },
          });
        }),
    );
    // The third row holds the near and far planes, which are each engine's own.
    return matrices.flatMap((matrix) => matrix.filter((_, i) => i % 4 !== 2));
  });
  for (const [i, entry] of theirs.entries()) {
    expect(Math.abs(ours[i] - entry)).toBeLessThan(1e-5 * (1 + Math.abs(entry)));
  }
});

test('on terrain a layer can paint the ground, north up, and repaint it', async ({
  site,
  open,
}) => {
  const root = { sources: { dem: site.demSource(() => 0) }, terrain: { source: 'dem' } };
  const map = await open({ style: styleOf(root), center: [0, 0], zoom: 10 });
  const paint = (red: number) =>
    map.run((own, level) => {
      const shared = globalThis as { painter?: { terrainTileRevision: number } };
      if (shared.painter) return void (shared.painter.terrainTileRevision = level);
      const layer = {
        id: 'painter',
        type: 'custom' as const,
        terrainTileRevision: level,
        render() {},
        renderToTerrainTile(
          gl: WebGL2RenderingContext,
          { width, height }: { width: number; height: number },
        ) {
          gl.enable(gl.SCISSOR_TEST);
          gl.scissor(0, height / 2, width, height / 2);
          gl.clearColor(this.terrainTileRevision / 255, 0, 0, 1);
          gl.clear(gl.COLOR_BUFFER_BIT);
        },
      };
      own.addLayer((shared.painter = layer));
    }, red);
  for (const red of [100, 200]) {
    await paint(red);
    const picture = await map.picture();
    expect(picture.at(140, 140)).toEqual(near(red, 0, 0));
    expect(picture.at(140, 116)).toEqual(near(255, 255, 255));
  }
});

test('a layer that throws is reported once, and the rest still draws', async ({ open }) => {
  const map = await open({ style: styleOf({}), center, zoom: 9 });
  await map.run((own) => {
    const render = () => JSON.parse('{');
    own.addLayer({ id: 'broken', type: 'custom', render });
  });
  await addDot(map, at(0, 0), 0);
  await map.picture();
  expect((await map.picture()).at(128, 128)).toEqual(near(255, 0, 0));
  expect(await map.errors()).toEqual([expect.stringMatching(/^Layer "broken": .*JSON/)]);
});
