import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { demTile } from '@alpenglow/synthetic-world';
import { build } from 'vite';
import { expect, Picture, test } from './harness/index.ts';

const EXAMPLES = path.join(import.meta.dirname, '../examples');

test('three.js and MapLibre follow the day without the map package', async ({ site, page }) => {
  using folder = mkdtempDisposableSync(path.join(tmpdir(), 'alpenglow-'));
  const configFile = path.join(EXAMPLES, 'vite.config.ts');
  await build({ configFile, base: './', logLevel: 'error', build: { outDir: folder.path } });
  const base = site.mount('examples', (request, response) => {
    const file = request.url!.replace('/examples', folder.path);
    const type = file.endsWith('.html') ? 'text/html' : 'text/javascript';
    response.setHeader('content-type', type).end(readFileSync(file));
  });
  for (const name of ['three-town', 'lit-maplibre']) {
    await page.goto(`${base}/${name}.html`);
    const brightPixels = async () =>
      new Picture(await page.screenshot()).count(([red, green]) => red + green > 280);
    await page.getByRole('slider').fill('11');
    await expect.poll(brightPixels, { timeout: 30_000 }).toBeGreaterThan((640 * 480) / 2);
    await page.getByRole('slider').fill('23');
    await expect.poll(brightPixels, { timeout: 30_000 }).toBeLessThan((640 * 480) / 20);
  }
});

test('a ridge 45° high to the east takes three hours of an equatorial day', () => {
  using folder = mkdtempDisposableSync(path.join(tmpdir(), 'alpenglow-'));
  const heightAt = (lng: number) => Math.min(Math.max((lng - 0.03) * 111_195 * 2, 0), 2224);
  mkdirSync(path.join(folder.path, '12/2048'), { recursive: true });
  writeFileSync(
    path.join(folder.path, '12/2048/2047.png'),
    demTile(heightAt, { z: 12, x: 2048, y: 2047 }),
  );
  const args = [folder.path, 'terrarium', '0.02', '0.04', '2026-03-20'];
  const script = path.join(EXAMPLES, 'sunny-hours.ts');
  const output = execFileSync(process.execPath, ['-C', 'alpenglow-source', script, ...args]);
  expect(String(output)).toMatch(/^09:0\d to 18:\d\d UTC\n9\.[01] hours of sun\n$/);
});
