import type { Program, Uniforms } from '@alpenglow/gl';
import { RADIANS_PER_DEGREE } from '@alpenglow/projection';
import type { Color } from '@alpenglow/style';
import type { SceneLayer } from '../../frame.ts';
import { stateOf, type Batch, type GroundJob } from '../../ground/batches.ts';
import { bakedBearing, isLitFromScreen } from '../../ground/page-content.ts';
import { drawTileQuad, snapped } from '../../ground/tile-quad.ts';
import { colorRamp } from '../../paint/color-ramp.ts';
import { heightTexture, slopeTexture } from './dem-textures.ts';
import { hillshadeProgram } from './hillshade-program.ts';
import { TINT_PROGRAM } from './tint-program.ts';

/** More would not fit the uniforms that WebGL2 promises. */
const MAX_LIGHTS = 64;

const channels = ({ r, g, b, a }: Color): number[] => [r, g, b, a];

function hillshade({ context, frame, canvas }: GroundJob, layer: SceneLayer): [Program, Uniforms] {
  const { camera } = frame.view;
  const value = <T>(name: string): T => layer.style.value<T>(`hillshade-${name}`, camera);
  const list = <T>(name: string): T[] => value<{ values: T[] }>(name).values;
  const method = value<string>('method');
  const directions = list<number>('illumination-direction');
  const altitudes = list<number>('illumination-altitude');
  const shadows = list<Color>('shadow-color');
  const highlights = list<Color>('highlight-color');
  const lengths = [directions, altitudes, shadows, highlights].map(({ length }) => length);
  const count = method === 'multidirectional' ? Math.min(Math.max(...lengths), MAX_LIGHTS) : 1;
  // A short list repeats its last item.
  const filled = <T>(items: T[]): T[] =>
    Array.from({ length: count }, (_, i) => items[i] ?? items.at(-1)!);
  const bearing = canvas.page ? bakedBearing(layer, frame) : camera.bearing;
  const turn = isLitFromScreen(layer, frame) ? bearing : 0;
  const uniforms = {
    u_exaggeration: value<number>('exaggeration'),
    u_accent: channels(value('accent-color')),
    u_shadows: filled(shadows).flatMap(channels),
    u_highlights: filled(highlights).flatMap(channels),
    u_lights: filled(altitudes).flatMap((degrees, i) => {
      const azimuth = (filled(directions)[i] + turn) * RADIANS_PER_DEGREE;
      const altitude = degrees * RADIANS_PER_DEGREE;
      return [Math.sin(azimuth), -Math.cos(azimuth), Math.cos(altitude), Math.sin(altitude)];
    }),
  };
  return [context.program(hillshadeProgram(method, count)), uniforms];
}

function tint({ context, frame }: GroundJob, { style }: SceneLayer): [Program, Uniforms] {
  const uniforms = {
    u_ramp: colorRamp(context, style),
    u_opacity: style.value('color-relief-opacity', frame.view.camera),
  };
  return [context.program(TINT_PROGRAM), uniforms];
}

/** Draws a hillshade or color-relief layer. */
export function drawRelief(job: GroundJob, batch: Batch): void {
  const { visible } = batch.tiles;
  const [layer] = batch.layers;
  const shown = visible.filter((tile) => tile.data.dem && job.canvas.shows(tile));
  if (shown.length === 0) return;
  const isShade = layer.style.type === 'hillshade';
  const textures = shown.map((tile) =>
    (isShade ? slopeTexture : heightTexture)(job, tile, visible),
  );
  const [program, uniforms] = (isShade ? hillshade : tint)(job, layer);
  const resampling = layer.style.value<string>('resampling', job.frame.view.camera);
  job.context.gpu.setState(stateOf(batch));
  program.use(uniforms, { u_nearest: Number(resampling === 'nearest') });
  const onPixels = snapped(job);
  for (const [index, tile] of shown.entries()) {
    const turn = (2 * Math.PI) / 2 ** tile.id.z;
    program.set({ u_dem: textures[index], u_stretch: [Math.PI - turn * tile.id.y, -turn] });
    drawTileQuad(onPixels, program, tile);
  }
}
