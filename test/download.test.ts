import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { CAMERAS, createWorld, valleyStyle, worldHandler } from '@alpenglow/synthetic-world';
import { inject } from 'vitest';
import { expect, styleOf, test, type Site } from './harness/index.ts';

const FOLDERS = {
  alpenglow: () => inject('bundleFolder'),
  maplibre: () => path.join(import.meta.dirname, '../node_modules/maplibre-gl/dist'),
};

function gzippedBytes(site: Site, engine: keyof typeof FOLDERS): number {
  const paths = site.requests.map((url) => url.split('?')[0]);
  const urls = new Set(paths.filter((url) => url.startsWith(`/${engine}/`)));
  const files = [...urls].map((url) => path.join(FOLDERS[engine](), path.basename(url)));
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}

test('a lit, labelled terrain view fetches at most half of MapLibre’s script', async ({
  site,
  open,
  annotate,
}) => {
  const base = site.mount('world', worldHandler(createWorld()));
  const style = valleyStyle({ vector: `${base}/vector.json`, dem: `${base}/dem.json` });
  // Glyphs come from a server, as most styles' do.
  style.glyphs = `${site.serve('glyphs', () => new Uint8Array())}/{fontstack}/{range}`;
  const options = { style, ...CAMERAS.valley, size: [192, 128] as [number, number] };
  await open({ ...options, environment: { sun: { date: '2026-09-21T15:00Z' } } });
  await open({ ...options, engine: 'maplibre' });
  const [ours, theirs] = [gzippedBytes(site, 'alpenglow'), gzippedBytes(site, 'maplibre')];
  await annotate(`${ours} of ${theirs} bytes`);
  expect(ours).toBeLessThanOrEqual(theirs / 2);
});

test('the bundle starts its worker from another origin', async ({ site, page }) => {
  const cdn = site.mount('cdn', (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('content-type', 'text/javascript');
    response.end(readFileSync(path.join(inject('bundleFolder'), path.basename(request.url!))));
  });
  const errors = await page.evaluate(
    `import('${cdn.replace('127.0.0.1', 'localhost')}/alpenglow.js').then(async ({ Map }) => {
      const container = document.body.appendChild(document.createElement('div'));
      const map = new Map({ container, style: ${JSON.stringify(styleOf({}))} });
      const errors = [];
      map.on('error', ({ error }) => errors.push(error.message));
      await map.once('load');
      map.addSource('dot', { type: 'geojson', data: { type: 'Point', coordinates: [0, 0] } });
      map.addLayer({ id: 'dot', type: 'circle', source: 'dot' });
      await map.once('idle');
      return errors;
    })`,
  );
  expect(errors).toEqual([]);
  expect(site.requests).toContain('/cdn/alpenglow-worker.js');
});
