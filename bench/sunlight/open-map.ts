import type * as Alpenglow from '@alpenglow/map';
import { chromium, type JSHandle } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/chromium.ts';
import { serve } from '../server.ts';

export interface Scene extends Omit<Alpenglow.MapOptions, 'container' | 'style'> {
  dataset: string;
  dem?: string;
  /** In place of those of the Liberty style. */
  layers?: Alpenglow.LayerSpecification[];
}

export type PageMap = Alpenglow.Map & { idle(): Promise<unknown> };

/** Opens a map of 1024 × 640 pixels in a new browser, and closes it after `use`. */
export async function withMap(
  { engine, data }: { engine: string; data: string },
  scene: Scene,
  use: (map: JSHandle<PageMap>) => Promise<void>,
): Promise<void> {
  using server = await serve({ engine, data });
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
    await page.goto(server.origin);
    const map = await page.evaluateHandle(async (json) => {
      const { dataset, dem, layers, ...options }: Scene = JSON.parse(json);
      const { Map }: typeof Alpenglow = await import(`${location.origin}/engine/alpenglow.js`);
      const style = await (await fetch(`/data/styles/liberty.json?dataset=${dataset}`)).json();
      style.layers = layers ?? style.layers;
      if (dem) {
        style.sources.dem = { type: 'raster-dem', url: `${location.origin}/data/${dem}/tiles.json` };
        style.terrain = { source: 'dem' };
      }
      const container = document.querySelector('div')!;
      const canvasContextAttributes = { preserveDrawingBuffer: true };
      const made = new Map({ container, style, canvasContextAttributes, ...options });
      const idle = (): Promise<unknown> => (made.triggerRepaint(), made.once('idle'));
      await idle();
      return Object.assign(made, { idle });
    }, JSON.stringify(scene));
    await use(map);
  } finally {
    await browser.close();
  }
}
