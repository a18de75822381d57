import { SCREEN_VERTEX_GLSL, drawScreen, type DrawState, type ProgramSource } from '@alpenglow/gl';
import { wrapTile } from '@alpenglow/projection';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import { stateOf, type Batch, type GroundJob } from '../../ground/batches.ts';
import { scratch } from '../../ground/offscreen.ts';
import type { CustomLayerInterface } from './custom-layer.ts';
import { renderInput } from './render-input.ts';

const fragment = /* glsl */ `
uniform sampler2D u_picture;
in vec2 v_uv;
out vec4 color;

void main() {
  color = texture(u_picture, vec2(v_uv.x, 1.0 - v_uv.y));
}
`;

/** A page has north at the bottom. */
const FLIP_PROGRAM: ProgramSource = { name: 'flip', vertex: SCREEN_VERTEX_GLSL, fragment };

/** A layer that throws does so in every frame, and is reported once. */
const reported = new WeakSet<CustomLayerInterface>();

/** Lends the context to a layer, in MapLibre's starting state, and takes it back in any. */
function lend(
  { gpu, onError }: Context,
  layer: CustomLayerInterface,
  depth: DrawState['depth'],
  draw: (gl: WebGL2RenderingContext) => void,
): void {
  gpu.setState({ blend: 'over', depth });
  try {
    gpu.lend(draw);
  } catch (cause) {
    if (reported.has(layer)) return;
    reported.add(layer);
    onError(new Error(`Layer "${layer.id}": ${Object(cause).message ?? cause}`, { cause }));
  }
}

export function prerender(context: Context, { layers, view }: Frame): void {
  for (const { layer } of layers) {
    const { custom } = layer;
    if (!custom?.prerender) continue;
    lend(context, custom, 'off', (gl) => custom.prerender!(gl, renderInput(view)));
  }
}

export function render(context: Context, { view }: Frame, layers: readonly FrameLayer[]): void {
  for (const { layer } of layers) {
    const custom = layer.custom!;
    const depth = custom.renderingMode === '3d' ? 'write' : 'off';
    lend(context, custom, depth, (gl) => custom.render(gl, renderInput(view)));
    context.gpu.bindCanvas();
  }
}

/** Has a layer paint the page that is being baked. */
export function drape(job: GroundJob, batch: Batch): void {
  const { context } = job;
  const { width, height, page } = job.canvas;
  const custom = batch.layers[0].custom!;
  const tileID = { canonical: wrapTile(page!), wrap: page!.x >> page!.z };
  const picture = scratch(job, 'layer', { format: 'RGBA8', width, height }).paint(job, () =>
    lend(context, custom, 'off', (gl) =>
      custom.renderToTerrainTile!(gl, { tileID, width, height }),
    ),
  );
  context.gpu.setState(stateOf(batch));
  context.program(FLIP_PROGRAM).use({ u_picture: picture });
  drawScreen(context.gpu);
}
