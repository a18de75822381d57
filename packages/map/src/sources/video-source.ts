import type { VideoSourceSpecification as Spec } from '@alpenglow/style';
import { naming } from '@alpenglow/tiles';
import type { Host } from '../host.ts';
import { OverlaySource } from './overlay-source.ts';

export class VideoSource extends OverlaySource<Spec> {
  readonly type = 'video';
  readonly #video = Object.assign(document.createElement('video'), {
    crossOrigin: 'anonymous',
    // Browsers play only a silent video unasked.
    muted: true,
    loop: true,
    playsInline: true,
  });

  constructor(id: string, spec: Spec, host: Host) {
    super(id, spec, host);
    void this.track(() => naming(spec.urls.join(' or '), () => this.#open()));
  }

  protected override get isMoving(): boolean {
    return !this.#video.paused;
  }

  getVideo(): HTMLVideoElement {
    return this.#video;
  }

  play(): void {
    // Refused, it stays on the frame that it has.
    this.#video.play().catch(() => {});
  }

  pause(): void {
    this.#video.pause();
  }

  seek(seconds: number): void {
    this.#video.currentTime = seconds;
  }

  override destroy(): void {
    super.destroy();
    this.#video.removeAttribute('src');
    this.#video.load();
  }

  /** Takes the first URL that the browser can play. */
  async #open(): Promise<void> {
    const video = this.#video;
    const { closed: signal } = this;
    for (const url of this.spec.urls) {
      const request = await this.host.loader.transform?.(url, 'Source');
      signal.throwIfAborted();
      video.src = request?.url ?? url;
      const { type } = await new Promise<Event>((resolve) => {
        for (const name of ['loadeddata', 'error'])
          video.addEventListener(name, resolve, { signal });
      });
      if (type === 'error') continue;
      for (const name of ['playing', 'pause', 'seeked']) {
        video.addEventListener(name, () => this.show(video), { signal });
      }
      this.show(video);
      return this.play();
    }
    throw new Error('the browser could not play it');
  }
}
