import type { FrameLayer, LabelFrame } from '@alpenglow/renderer';
import type { Host } from '../host.ts';
import type { Scene } from '../scene/scene.ts';
import type { Viewing } from '../scene/select-tiles.ts';

export interface LabelOptions {
  /** Milliseconds that a label takes to fade in or out. */
  fadeDuration?: number;
  crossSourceCollisions?: boolean;
  localIdeographFontFamily?: string | false;
}

export class Labels {
  readonly isLoading: boolean = false;

  constructor(_scene: Scene, _host: Host, _options: LabelOptions) {}

  /** Called with the visible symbol layers before every frame, and whenever something has loaded. */
  update(_layers: readonly FrameLayer[], _viewing: Viewing): void {}

  takeFrame(): LabelFrame | undefined {
    return undefined;
  }

  destroy(): void {}
}
