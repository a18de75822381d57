import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type * as Alpenglow from '@alpenglow/map';
import { chromium, type JSHandle } from 'playwright-core';
import { DATA_PREFIX, openDataFolder } from '../../apps/gallery/server/data-folder.ts';
import { CHROMIUM_FLAGS, findChromium } from '../../scripts/chromium.ts';

export interface Scene extends Omit<Alpenglow.MapOptions, 'container' | 'style'> {
  dataset: string;
  dem?: string;
  /** In place of those of the Liberty style. */
  layers?: Alpenglow.LayerSpecification[];
}

export type PageMap = Alpenglow.Map & { idle(): Promise<unknown> };

/** Opens a map of 1024 × 640 pixels in a new browser, and closes it after `use`. */
export async function withMap(
  folders: { engine: string; data: string },
  scene: Scene,
  use: (map: JSHandle<PageMap>) => Promise<void>,
): Promise<void> {
  const data = await openDataFolder(folders.data);
  const server = createServer(async (request, response) => {
    const url = request.url!;
    if (url.startsWith(DATA_PREFIX)) return data.serve(request, response);
    response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
    if (url === '/') return response.end('<div style="width:1024px;height:640px"></div>');
    response.end(await readFile(path.join(folders.engine, path.basename(url))).catch(() => ''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    const map = await page.evaluateHandle(async (json) => {
      const { dataset, dem, layers, ...options }: Scene = JSON.parse(json);
      const { Map }: typeof Alpenglow = await import(`${location.origin}/alpenglow.js`);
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
    server.close().closeAllConnections();
  }
}
