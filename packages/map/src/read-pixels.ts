import type { Payload } from '@alpenglow/tiles';

const MAX_IMAGE_SIDE = 16_384;

export interface Pixels {
  width: number;
  height: number;
  /** RGBA, not premultiplied. */
  data: Uint8Array;
}

/** The longer side that a PNG's or a JPEG's header states. A WebP cannot pass the limit. */
function statedSide(bytes: ArrayBuffer): number {
  const view = new DataView(bytes);
  if (view.byteLength < 24) return 0;
  if (view.getUint32(0) === 0x89504e47) return Math.max(view.getUint32(16), view.getUint32(20));
  if (view.getUint16(0) !== 0xffd8) return 0;
  for (let at = 2; at + 9 <= view.byteLength; at += 2 + view.getUint16(at + 2)) {
    const isFrame = view.getUint16(at) >> 2 === 0xffc0 >> 2;
    if (isFrame) return Math.max(view.getUint16(at + 5), view.getUint16(at + 7));
  }
  return 0;
}

function refuseOver(side: number): void {
  if (side > MAX_IMAGE_SIDE) {
    throw new Error(`the image is larger than the limit of ${MAX_IMAGE_SIDE} px a side`);
  }
}

export async function decodeImage(
  source: Payload,
  options: ImageBitmapOptions,
): Promise<ImageBitmap> {
  const isEncoded = source instanceof ArrayBuffer;
  if (isEncoded) refuseOver(statedSide(source));
  const image = await createImageBitmap(isEncoded ? new Blob([source]) : source, options);
  refuseOver(Math.max(image.width, image.height));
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
