import type { ImageSourceSpecification as Spec } from '@alpenglow/style';
import { naming, type Payload } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { decodeImage } from '../read-pixels.ts';
import { OverlaySource, type Coordinates } from './overlay-source.ts';

export interface UpdateImageOptions {
  url?: string;
  /** A decoded image, in place of a URL. */
  image?: HTMLImageElement | HTMLCanvasElement | ImageBitmap | ImageData;
  coordinates?: Coordinates;
}

export class ImageSource extends OverlaySource<Spec> {
  readonly type = 'image';
  #request: AbortController | undefined;

  constructor(id: string, spec: Spec, host: Host) {
    super(id, spec, host);
    this.updateImage({ url: spec.url });
  }

  get url(): string | undefined {
    return this.spec.url;
  }

  /** The old picture shows, where it was, until the new one has loaded. */
  updateImage(options: UpdateImageOptions): this {
    const { url, image, coordinates } = options;
    if (!url && !image) return this;
    if (url) this.spec = { ...this.spec, url };
    this.#request?.abort();
    this.#request = new AbortController();
    const signal = AbortSignal.any([this.closed, this.#request.signal]);
    const load = async (): Promise<boolean> => {
      const picture = await naming(url ?? `the image of source "${this.id}"`, async () => {
        const payload =
          image ?? (await this.host.loader.load({ url: url!, kind: 'Image', signal }, 'image'));
        return decodeImage(payload as Payload, { premultiplyAlpha: 'premultiply' });
      }).catch((error: Error) => {
        if (!signal.aborted) throw error;
      });
      if (!picture || signal.aborted) return false;
      if (coordinates) this.setCoordinates(coordinates);
      this.show(picture);
      return true;
    };
    void this.track(load, () => signal.aborted || this.updateImage(options));
    return this;
  }
}
