// Retakes the menu's pictures, from the gallery that `npm start` serves at the URL given.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { PAGES } from './src/page-list.ts';

const [url, ...only] = process.argv.slice(2);
if (!url) throw new Error('Usage: node apps/gallery/take-pictures.ts URL [PAGE...]');
const BARE = 'header, #panel, .maplibregl-ctrl { opacity: 0 } #maps { inset: 0 !important }';

await using browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
const tab = await browser.newPage({
  viewport: { width: 720, height: 450 },
  deviceScaleFactor: 0.6,
});
tab.setDefaultTimeout(120_000);
await tab.goto(url);
await tab.addStyleTag({ content: BARE });
const pictures = new Map<string, Buffer>();
for (const { id } of PAGES.filter((page) => only.length === 0 || only.includes(page.id))) {
  await tab.locator(`#cards [data-page=${id}]`).dispatchEvent('click');
  await tab.locator(`body[data-page=${id}]`).waitFor();
  await tab.locator('#loading').waitFor({ state: 'hidden' });
  await tab.evaluate(`map.triggerRepaint(); map.once('idle').then(() => {})`);
  pictures.set(id, await tab.screenshot({ type: 'jpeg', quality: 80, animations: 'disabled' }));
}
// Not before now, since a new file makes the server reload the page.
for (const [id, jpeg] of pictures) {
  await writeFile(path.join(import.meta.dirname, `src/pictures/${id}.jpg`), jpeg);
}
