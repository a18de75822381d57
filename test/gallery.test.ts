import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { PAGES } from '../apps/gallery/src/page-list.ts';
import { expect, Picture, type Site, styleOf, test } from './harness/index.ts';

const GALLERY = path.join(import.meta.dirname, '../apps/gallery');
const VITE = path.join(import.meta.dirname, '../node_modules/vite/bin/vite.js');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const PHONE = { width: 320, height: 420 };

const built = mkdtempSync(path.join(tmpdir(), 'gallery-'));
beforeAll(() => {
  const options = ['--configLoader', 'native', '--logLevel', 'error', '--outDir', built];
  execFileSync(process.execPath, [VITE, 'build', ...options], { cwd: GALLERY });
}, 120_000);
afterAll(() => rmSync(built, { recursive: true }));

/** Serves the build from a folder deep in the site, and gives that folder's URL. */
function host(site: Site): string {
  const base = site.mount('some', async (request, response) => {
    const file =
      new URL(request.url!, site.origin).pathname.replace('/some/folder/', '') || 'index.html';
    const body = await readFile(path.join(built, file)).catch(() => undefined);
    const type = TYPES[path.extname(file)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  return `${base}/folder/`;
}

/** Gives a list of every request that fails or leaves `base`, and of every logged error. */
async function visit(page: Page, base: string, query = ''): Promise<string[]> {
  const faults: string[] = [];
  page.on('request', (request) => {
    if (request.url().startsWith('http') && !request.url().startsWith(base))
      faults.push(request.url());
  });
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.setDefaultTimeout(100_000);
  await page.setViewportSize(PHONE);
  await page.goto(base + query);
  await settle(page);
  return faults;
}

async function settle(page: Page): Promise<void> {
  await page.locator('#loading').waitFor({ state: 'hidden' });
  await page.evaluate(`map.triggerRepaint(); map.once('idle').then(() => {})`);
}

async function openExample(page: Page, id: string): Promise<void> {
  await page.getByRole('button', { name: 'Examples', exact: true }).click();
  await page.locator(`#cards [data-page=${id}]`).click();
  await page.locator(`body[data-page=${id}]`).waitFor();
  await settle(page);
}

/** The canvas alone, without what lies over it. */
async function pictureOf(page: Page): Promise<Picture> {
  const url = await page.evaluate<string>('map.redraw().getCanvas().toDataURL()');
  return new Picture(Buffer.from(url.split(',')[1], 'base64'));
}

function countColours(picture: Picture): number {
  const seen = new Set<string>();
  return picture.count((color) => seen.size < seen.add(color.map((part) => part >> 3).join()).size);
}

const messages = (page: Page) => page.locator('#message-list li').allTextContents();

/** What a visitor does on a page, beyond looking at it. */
const USES: Record<string, (page: Page) => Promise<void>> = {
  async 'sunny-spot'(page) {
    await page.locator('.year[aria-busy=false]').waitFor();
    const hours = (await page.locator('.year div + span').allTextContents()).map(parseFloat);
    expect(hours[5]).toBeGreaterThan(hours[11] + 3);
  },
  async shaders(page) {
    await page.getByText('Sky shader').click();
    await page.getByLabel('Sky shader').fill('vec4 skyColor(vec3 d) { return purple; }');
    await expect
      .poll(() => messages(page), { timeout: 20_000 })
      .toEqual([expect.stringContaining('purple')]);
  },
  async 'your-data'(page) {
    const choose = (text: string) =>
      page
        .locator('[type=file]')
        .setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
    await choose('<b>');
    await expect.poll(() => messages(page)).toEqual(['a.json is not GeoJSON.']);
    await choose('{"type":"LineString","coordinates":[[10.4,46.8],[10.6,46.8]]}');
    await page.waitForFunction('map.getPitch() === 0');
    await settle(page);
    const countRed = async () =>
      (await pictureOf(page)).count(([red, green]) => red > 200 && green < 100);
    expect(await countRed()).toBeGreaterThan(100);

    writeFileSync(path.join(built, 'own.json'), JSON.stringify(styleOf({ background: 'blue' })));
    await page.getByLabel('Style URL').fill(new URL('own.json', page.url()).href);
    await page.keyboard.press('Enter');
    await page.waitForFunction(`map.getLayer('background')`);
    await settle(page);
    expect((await pictureOf(page)).at(2, 2)[2]).toBeGreaterThan(150);
    expect(await countRed()).toBeGreaterThan(100);
    expect(await messages(page)).toEqual([]);
  },
  async compare(page) {
    await page.getByLabel('Frames').fill('10');
    await page.getByText('Run the comparison').click();
    await page.locator('td').first().waitFor();
    const cells = (await page.locator('td').allTextContents()).map(Number);
    expect(cells).toEqual(Array(9).fill(expect.toSatisfy((cell: number) => cell > 0)));
    expect(
      countColours(new Picture(await page.locator('#peer canvas').screenshot())),
    ).toBeGreaterThan(40);
  },
};

test('every page of the static build draws offline, and shows its own source', async ({
  page,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const faults = await visit(page, host(site));
  for (const { id } of PAGES) {
    if (id !== PAGES[0].id) await openExample(page, id);
    const isLoaded = site.requests.some((url) => url.includes('maplibre'));
    expect.soft(isLoaded, `MapLibre is loaded by ${id}`).toBe(id === 'compare');
    expect.soft(countColours(await pictureOf(page)), id).toBeGreaterThan(40);
    expect.soft([...faults.splice(0), ...(await messages(page))], id).toEqual([]);
    await USES[id]?.(page);
  }
  await page.getByRole('button', { name: 'Source', exact: true }).click();
  const source = await readFile(path.join(GALLERY, 'src/pages/compare.ts'), 'utf8');
  await expect.poll(() => page.locator('#code').textContent()).toBe(source.trimEnd());
  expect(faults).toEqual([]);
}, 300_000);

test('an address holds the data, the time, the controls and the camera', async ({ page, site }) => {
  const query = '?page=mountain-shadows&relief=1.5&time=2027-03-01T09:00:00Z#9/46.8/10.5/20';
  await visit(page, host(site), query);
  const state = () =>
    page.evaluate(
      `[map.getTerrain().exaggeration, map.getEnvironment().sun.date.toJSON(), map.getBearing()]`,
    );
  expect(await state()).toEqual([1.5, '2027-03-01T09:00:00.000Z', 20]);

  await page.getByLabel('Relief').fill('2');
  await page.getByText('June').click();
  await page.getByText('Next').click();
  await page.locator('body[data-page=sun-hours]').waitFor();
  await page.goBack();
  await page.locator('body[data-page=mountain-shadows]').waitFor();
  await settle(page);
  expect(await state()).toEqual([2, '2027-06-21T09:00:00.000Z', 20]);

  await page.route(/^https:/, (route) => route.abort());
  await page.getByLabel('Data', { exact: true }).selectOption('live');
  await expect.poll(() => messages(page)).toEqual([expect.stringContaining('cannot be reached')]);
  expect(await page.locator('#scene').inputValue()).toBe('synthetic');
  expect(await state()).toEqual([2, '2027-06-21T09:00:00.000Z', 20]);
});

test('the server opens on the valley with no network, and the slider brings the night', async ({
  page,
}) => {
  const env = { ...process.env, PORT: '', ALPENGLOW_DATA: '' };
  const main = path.join(GALLERY, 'server/main.ts');
  using server = spawn(process.execPath, [main], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
  const faults = await visit(page, url);

  expect(await page.locator('canvas').boundingBox()).toEqual({ x: 0, y: 0, ...PHONE });
  expect(await page.locator('#scene :checked').textContent()).toBe('Synthetic valley');
  const countBright = async () =>
    (await pictureOf(page)).count(([red, green]) => red + green > 240);
  const byDay = await countBright();
  expect(byDay).toBeGreaterThan((PHONE.width * PHONE.height) / 8);
  await page.getByLabel('Local solar time').fill('0');
  await settle(page);
  expect(await countBright()).toBeLessThan(byDay / 4);
  expect([...faults, ...(await messages(page))]).toEqual([]);
});
