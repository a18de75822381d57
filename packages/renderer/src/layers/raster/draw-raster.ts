import { Texture, type Gpu } from '@alpenglow/gl';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import { drawTileQuad, snapped } from '../../ground/tile-quad.ts';
import { rareParts } from '../../rare-parts.ts';
import { colorAdjustment } from './color-adjustment.ts';
import { crossFade } from './cross-fade.ts';
import { RASTER_PROGRAM } from './raster-program.ts';

/** Degrees of pitch from which pictures are filtered anisotropically, as in MapLibre. */
const OBLIQUE_PITCH = 20;

function upload(gpu: Gpu, image: ImageBitmap): Texture {
  const { width, height } = image;
  const levels = 1 + Math.floor(Math.log2(Math.max(width, height)));
  const texture = new Texture(gpu, {
    format: 'RGBA8',
    width,
    height,
    levels,
    filter: 'linear',
  });
  texture.write(image);
  texture.generateMipmaps();
  return texture;
}

export function drawRaster(job: GroundJob, batch: Batch): void {
  const { layers, tiles } = batch;
  if (tiles.visible[0]?.data.overlay) return rareParts.overlay?.drawOverlay(job, batch);
  const { context, frame, canvas } = job;
  const shown = tiles.visible.filter((tile) => tile.data.image && canvas.shows(tile));
  if (shown.length === 0) return;
  const [{ style }] = layers;
  const { camera } = frame.view;
  const resampling = style.stated('resampling') ? 'resampling' : 'raster-resampling';
  const program = context.program(RASTER_PROGRAM);
  program.use({
    u_adjustment: colorAdjustment(style, camera.zoom),
    u_nearest: Number(style.value<string>(resampling, camera) === 'nearest'),
  });
  const onPixels = snapped(job);
  for (const [tile, fade] of crossFade(job, layers[0], shown)) {
    const image = tile.data.image!;
    const texture = context.cache.obtain(image, () => upload(context.gpu, image));
    texture.setAnisotropy(!canvas.page && camera.pitch > OBLIQUE_PITCH ? 16 : 1);
    program.set({ u_fade: fade, u_image: texture });
    drawTileQuad(onPixels, program, tile);
  }
}
