import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, Picture, test } from './harness/index.ts';

const SERVER = path.join(import.meta.dirname, '../apps/gallery/server/main.ts');

test('the gallery opens with no network, and its slider brings the night', async ({ page }) => {
  const env = { ...process.env, PORT: '', ALPENGLOW_DATA: '' };
  using server = spawn(process.execPath, [SERVER], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  page.setDefaultTimeout(100_000);
  await page.goto(url);
  await page.locator('#loading').waitFor({ state: 'hidden' });

  expect(await page.locator('canvas').boundingBox()).toEqual({
    x: 0,
    y: 0,
    ...page.viewportSize(),
  });
  expect(await page.locator('#badge').textContent()).toBe('Synthetic');
  const countBright = async () =>
    new Picture(await page.screenshot()).count(([red, green]) => red + green > 240);
  const byDay = await countBright();
  expect(byDay).toBeGreaterThan((640 * 480) / 5);
  await page.getByLabel('Local solar time').fill('0');
  await page.evaluate(`map.triggerRepaint(); map.once('idle').then(() => {})`);
  expect(await countBright()).toBeLessThan(byDay / 4);
  expect(await page.locator('#messages').isHidden()).toBe(true);
  expect([...origins]).toEqual([new URL(url).origin]);
});
