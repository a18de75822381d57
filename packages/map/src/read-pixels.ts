import type { Payload } from '@alpenglow/tiles';

const MAX_IMAGE_SIDE = 16_384;

export interface Pixels {
  width: number;
  height: number;
  /** RGBA, not premultiplied. */
  data: Uint8Array;
}

export async function decodeImage(
  source: Payload,
  options: ImageBitmapOptions,
): Promise<ImageBitmap> {
  const encoded = source instanceof ArrayBuffer ? new Blob([source]) : source;
  const image = await createImageBitmap(encoded, options);
  if (Math.max(image.width, image.height) > MAX_IMAGE_SIDE) {
    throw new Error(`the image is larger than the limit of ${MAX_IMAGE_SIDE} px a side`);
  }
  return image;
}

/**
 * An image's own bytes. A 2D canvas would not give them: it premultiplies, applies colour profiles,
 * and under some privacy settings adds noise, any of which turns a DEM into spikes.
 */
export async function readPixels(source: Payload): Promise<Pixels> {
  const image = await decodeImage(source, {
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
  const { width, height } = image;
  const frame = new VideoFrame(image, { timestamp: 0 });
  const data = new Uint8Array(4 * width * height);
  const format = frame.format!;
  await frame.copyTo(data).finally(() => frame.close());
  image.close();
  const isReversed = format.startsWith('BGR');
  const hasAlpha = format.endsWith('A');
  for (let i = 0; (isReversed || !hasAlpha) && i < data.length; i += 4) {
    const first = data[i];
    if (isReversed) {
      data[i] = data[i + 2];
      data[i + 2] = first;
    }
    if (!hasAlpha) data[i + 3] = 255;
  }
  return { width, height, data };
}
