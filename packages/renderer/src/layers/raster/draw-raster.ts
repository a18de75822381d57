import { Texture, drawScreen, type Gpu } from '@alpenglow/gl';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import { windowIn } from '../../tile-window.ts';
import { colorAdjustment } from './color-adjustment.ts';
import { RASTER_PROGRAM } from './raster-program.ts';

/** Tiles are drawn at no less than a third of their size, so a few levels are enough. */
const LEVELS = 4;

function upload(gpu: Gpu, image: ImageBitmap): Texture {
  const { width, height } = image;
  const levels = Math.min(LEVELS, 1 + Math.floor(Math.log2(Math.max(width, height))));
  const texture = new Texture(gpu, {
    format: 'RGBA8',
    width,
    height,
    levels,
    filter: 'linear',
    anisotropy: 8,
  });
  texture.write(image);
  texture.generateMipmaps();
  return texture;
}

export function drawRaster({ context, frame, canvas }: GroundJob, { layers, tiles }: Batch): void {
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
  for (const tile of shown) {
    const image = tile.data.image!;
    program.set(canvas.place(tile));
    program.set({
      u_window: windowIn(tile.id, tile.area),
      u_image: context.cache.obtain(image, () => upload(context.gpu, image)),
    });
    drawScreen(context.gpu);
  }
}
