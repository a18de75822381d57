import type { StyleImage } from '@alpenglow/renderer';
import type { SpriteSpecification } from '@alpenglow/style';
import { naming, type Payload } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { readPixels, type Pixels } from '../read-pixels.ts';

export interface Sprite {
  id: string;
  url: string;
}

interface SpriteEntry {
  x: number;
  y: number;
  width: number;
  height: number;
  pixelRatio?: number;
}

function cut(sheet: Pixels, { x, y, width, height, ...options }: SpriteEntry): StyleImage {
  if (!(width <= sheet.width && height <= sheet.height)) {
    throw new Error('A sprite lists an image that is larger than its sheet.');
  }
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const from = 4 * ((y + row) * sheet.width + x);
    data.set(sheet.data.subarray(from, from + 4 * width), 4 * row * width);
  }
  return { pixelRatio: 1, ...options, width, height, data };
}

export function spriteList(sprite: SpriteSpecification | undefined): Sprite[] {
  return typeof sprite === 'string' ? [{ id: 'default', url: sprite }] : (sprite ?? []);
}

/** A sprite's images by name. Those of any but the default sprite start with its id. */
export async function loadSprite(
  sprite: Sprite,
  host: Host,
  signal: AbortSignal,
): Promise<[string, StyleImage][]> {
  const { loader } = host;
  const prefix = sprite.id === 'default' ? '' : `${sprite.id}:`;
  const density = host.pixelRatio() > 1 ? '@2x' : '';
  const urlOf = (extension: string): string => sprite.url.replace(/(?=\?|$)/, density + extension);
  const url = urlOf('.png');
  const [index, sheet] = await Promise.all([
    loader.json<Record<string, SpriteEntry>>({ url: urlOf('.json'), kind: 'SpriteJSON', signal }),
    naming(url, async () =>
      readPixels((await loader.load({ url, kind: 'SpriteImage', signal }, 'image')) as Payload),
    ),
  ]);
  return Object.entries(index).map(([name, entry]) => [prefix + name, cut(sheet, entry)]);
}
