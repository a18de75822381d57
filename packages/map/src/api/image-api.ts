import type { StyleImage } from '@alpenglow/renderer';
import { naming, type Payload } from '@alpenglow/tiles';
import { decodeImage } from '../read-pixels.ts';
import { RootApi } from './root-api.ts';

/** Pixels that the app may redraw. `render` is called before each frame, and says whether it did. */
export interface StyleImageInterface<Map = unknown> extends Pick<
  StyleImage,
  'width' | 'height' | 'data'
> {
  render?(): boolean;
  onAdd?(map: Map, id: string): void;
  onRemove?(): void;
}

export type StyleImageSource = HTMLImageElement | ImageBitmap | ImageData | StyleImageInterface;
export type StyleImageOptions = Partial<Omit<StyleImage, 'width' | 'height' | 'data' | 'version'>>;

const MAX_SIDE = 16_384;

function pixelsOf(image: StyleImageSource): Pick<StyleImage, 'width' | 'height' | 'data'> | string {
  const { width, height } = image;
  if (!(width > 0 && height > 0)) return 'it has no width or height';
  if (Math.max(width, height) > MAX_SIDE)
    return `it is larger than the limit of ${MAX_SIDE} px a side`;
  if ('data' in image) {
    if (image.data.length !== 4 * width * height)
      return `its data is not ${width} × ${height} RGBA`;
    return { width, height, data: new Uint8Array(image.data) };
  }
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.drawImage(image, 0, 0, width, height);
  return { width, height, data: context.getImageData(0, 0, width, height).data };
}

/** The part of `Map` that holds the images of icons and patterns. */
export abstract class ImageApi extends RootApi {
  readonly #live = new Map<string, StyleImageInterface>();
  #resolver: ((id: string) => void | Promise<void>) | null = null;

  /** Outlines the room that each label takes in blue, and the room that it was refused in red. */
  get showCollisionBoxes(): boolean {
    return this.scene.labels.showsFootprints;
  }

  set showCollisionBoxes(shows: boolean) {
    this.scene.labels.showsFootprints = shows;
  }

  addImage(id: string, image: StyleImageSource, options: StyleImageOptions = {}): this {
    if (this.hasImage(id)) return this.refuse(`An image named "${id}" already exists.`);
    const pixels = pixelsOf(image);
    if (typeof pixels === 'string') return this.refuse(`Cannot add the image "${id}": ${pixels}.`);
    this.scene.images.set(id, { ...options, pixelRatio: options.pixelRatio ?? 1, ...pixels });
    if ('data' in image && !(image instanceof ImageData)) {
      if (image.render || image.onRemove) this.#live.set(id, image);
      image.onAdd?.(this, id);
    }
    return this;
  }

  /** Replaces an image's pixels with others of the same size. */
  updateImage(id: string, image: StyleImageSource): this {
    const old = this.scene.images.peek(id);
    const pixels = old ? pixelsOf(image) : 'there is no such image';
    if (typeof pixels === 'string')
      return this.refuse(`Cannot update the image "${id}": ${pixels}.`);
    if (pixels.width !== old!.width || pixels.height !== old!.height) {
      return this.refuse(`Cannot update the image "${id}": its size must stay the same.`);
    }
    Object.assign(old!, { data: pixels.data, version: (old!.version ?? 0) + 1 });
    this.scene.imageChanged();
    return this;
  }

  getImage(id: string): StyleImage | undefined {
    return this.scene.images.peek(id);
  }

  hasImage(id: string): boolean {
    return this.getImage(id) !== undefined;
  }

  removeImage(id: string): void {
    if (!this.hasImage(id)) return void this.refuse(`There is no image "${id}".`);
    this.scene.images.delete(id);
    this.#live.get(id)?.onRemove?.();
    this.#live.delete(id);
  }

  listImages(): string[] {
    return [...this.scene.images.byName.keys()];
  }

  /** Fetches an image for `addImage`. */
  loadImage(url: string): Promise<{ data: ImageBitmap }> {
    return naming(url, async () => {
      const { signal } = this.removal;
      const payload = await this.host.loader.load({ url, kind: 'Image', signal }, 'image');
      return { data: await decodeImage(payload as Payload, {}) };
    });
  }

  /** Asks `resolver` to add each image that the style lacks, before `styleimagemissing` fires. */
  setMissingStyleImageResolver(resolver: ((id: string) => void | Promise<void>) | null): this {
    this.#resolver = resolver;
    return this;
  }

  protected onMissingImage(id: string): void | Promise<void> {
    const report = (): void => {
      if (!this.hasImage(id)) this.fire('styleimagemissing', { id });
    };
    const pending = this.#resolver?.(id);
    return pending instanceof Promise ? pending.then(report) : report();
  }

  protected renderLiveImages(): void {
    for (const [id, image] of this.#live) if (image.render?.()) this.updateImage(id, image);
  }

  protected removeImages(): void {
    for (const id of this.listImages()) this.removeImage(id);
  }
}
