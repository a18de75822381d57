import { SCREEN_VERTEX_GLSL, drawScreen, type ProgramSource, type Uniforms } from '@alpenglow/gl';
import { tileContains } from '@alpenglow/projection';
import { GROUND_SPAN_STRIDE } from '@alpenglow/tiles';
import type { PlacedTile, SceneLayer } from '../../frame.ts';
import { stateOf, type Batch, type GroundJob } from '../../ground/batches.ts';
import { scratch } from '../../ground/offscreen.ts';
import { HEAT_REACH } from '../../ground/page-content.ts';
import { RAMP_GLSL, colorRamp } from '../../paint/color-ramp.ts';
import { chunkOf } from '../../paint/paint-tables.ts';
import { INDICES_PER_POINT, PointGeometry, areaIn } from '../circle/point-geometry.ts';
import { groundGeometry, tileUniforms } from '../vector/draw-vectors.ts';
import { DENSITY_PROGRAM } from './density-program.ts';

const fragment = /* glsl */ `
${RAMP_GLSL}
uniform sampler2D u_density;
uniform vec2 u_shrink;
uniform float u_opacity;
in vec2 v_uv;
out vec4 color;

void main() {
  color = rampAt(texture(u_density, 0.5 + (v_uv - 0.5) * u_shrink).r) * u_opacity;
}
`;

const COLOR_PROGRAM: ProgramSource = { name: 'heatmap', vertex: SCREEN_VERTEX_GLSL, fragment };

/** Kernels are not clipped to an area, so a stand-in draws once, for all the tiles that it holds. */
function wholeTiles(tiles: readonly PlacedTile[]): PlacedTile[] {
  const isHeld = ({ id }: PlacedTile, index: number): boolean =>
    tiles.some((other, at) => tileContains(other.id, id) && (other.id.z < id.z || at < index));
  return tiles
    .filter((tile, index) => !isHeld(tile, index))
    .map((tile) => ({ ...tile, area: tile.id }));
}

function addKernels(job: GroundJob, tile: PlacedTile, built: SceneLayer, shared: Uniforms): void {
  const { context } = job;
  const { cache, gpu, paint, ranges } = context;
  const { id, data } = tile;
  const SPHERE = job.frame.view.curvature > 0;
  const use = (row: number, SEGMENTS: boolean, PER_FEATURE: boolean): void =>
    context
      .program(DENSITY_PROGRAM, { SEGMENTS, PER_FEATURE, SPHERE })
      .use(shared, tileUniforms(job, tile, job.frame.view.curvature), {
        u_area: areaIn(id, id),
        u_features: PER_FEATURE ? paint.featureTable(data.features!) : undefined,
        Layers: paint.layerTable(chunkOf(row), [built], PER_FEATURE ? id.z : -1),
      });

  const { points, ground } = data;
  for (const { first, count } of points?.runs.get(built.rows[1].row) ?? []) {
    use(built.rows[0].row, false, points!.readsFeatures);
    ranges.add(first * INDICES_PER_POINT, count * INDICES_PER_POINT);
    cache.obtain(points!, () => new PointGeometry(gpu, id, points!)).drawRanges(ranges);
  }
  for (const { row } of built.rows) {
    const held = ground?.rows.get(row);
    if (!ground || !held) continue;
    use(row, true, ground.readsFeatures);
    for (let at = held[0]; at < held[1]; at += GROUND_SPAN_STRIDE) {
      ranges.add(ground.spans[at], ground.spans[at + 1]);
    }
    groundGeometry(context, ground).drawRanges(ranges);
  }
}

/** Adds up the kernels in a coarse target, then colours the sum. */
export function drawHeatmap(job: GroundJob, batch: Batch): void {
  const { context, frame, canvas } = job;
  const { gpu } = context;
  const { camera } = frame.view;
  const [{ style }] = batch.layers;
  const opacity = style.value('heatmap-opacity', camera);
  if (opacity === 0) return;
  const coarseness = style.value<string>('heatmap-geometry-mode', camera) === 'point' ? 4 : 2;
  const cells = [canvas.width, canvas.height].map((side) => Math.ceil(side / coarseness));
  // The outer texels' centres lie on a page's edges, so that its neighbours agree with it there.
  const rim = canvas.page ? 1 : 0;
  const shrink = cells.map((count) => count / (count + rim));
  const hasFloats = ['float', 'half_float'].some((kind) =>
    gpu.gl.getExtension(`EXT_color_buffer_${kind}`),
  );
  const density = scratch(job, `density ${coarseness}`, {
    format: hasFloats ? 'R16F' : 'R8',
    width: cells[0] + rim,
    height: cells[1] + rim,
    filter: 'linear',
  }).paint(job, () => {
    gpu.setState({ blend: 'add' });
    const shared = { u_shrink: shrink, u_intensity: style.value('heatmap-intensity', camera) };
    for (const tile of wholeTiles(batch.tiles.visible)) {
      const built = tile.data.layers?.get(style.id);
      if (built?.style.type !== 'heatmap' || !canvas.shows(tile, HEAT_REACH)) continue;
      addKernels(job, tile, built, shared);
    }
  });
  gpu.setState(stateOf(batch));
  context.program(COLOR_PROGRAM).use({
    u_density: density,
    u_ramp: colorRamp(context, style),
    u_shrink: shrink,
    u_opacity: opacity,
  });
  drawScreen(gpu);
}
