// Retakes the menu's pictures, from the gallery that `npm start` serves at the URL given.
import path from 'node:path';
import { chromium } from 'playwright-core';
import { PAGES } from './src/page-list.ts';

const [url, ...only] = process.argv.slice(2);
if (!url) throw new Error('Usage: node apps/gallery/take-pictures.ts URL [PAGE...]');
const BARE = 'header, #panel, .maplibregl-ctrl { opacity: 0 } #maps { inset: 0 !important }';

await using browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--enable-unsafe-swiftshader'],
});
const tab = await browser.newPage({
  viewport: { width: 720, height: 450 },
  deviceScaleFactor: 0.6,
});
tab.setDefaultTimeout(120_000);
await tab.goto(url);
await tab.addStyleTag({ content: BARE });
for (const { id } of PAGES.filter((page) => only.length === 0 || only.includes(page.id))) {
  await tab.locator(`#cards [data-page=${id}]`).dispatchEvent('click');
  await tab.locator(`body[data-page=${id}]`).waitFor();
  await tab.locator('#loading').waitFor({ state: 'hidden' });
  await tab.evaluate(`map.triggerRepaint(); map.once('idle').then(() => {})`);
  const file = path.join(import.meta.dirname, `src/pictures/${id}.jpg`);
  await tab.screenshot({ path: file, quality: 80, animations: 'disabled' });
}
