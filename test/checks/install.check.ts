// Installs the packages outside the checkout, as users do, and draws with them. It needs a registry.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import type { Page } from 'playwright-core';
import * as vite from 'vite';
import { afterAll, beforeAll, describe } from 'vitest';
import webpack from 'webpack';
import { ROOT } from '../../scripts/run.ts';
import { expect, near, Picture, test, type Site } from '../harness/index.ts';

const PATIENCE = 600_000;
const scratch = mkdtempSync(path.join(tmpdir(), 'alpenglow-'));
afterAll(() => rmSync(scratch, { recursive: true }), PATIENCE);

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** GeoJSON needs lazy code on the page and in the worker, and a marker needs the style sheet. */
const appOf = (from: string, setUp = '') => `
  import { Map, Marker, setWorkerUrl } from '${from}';
  ${setUp}
  const container = document.body.appendChild(document.createElement('div'));
  container.style.cssText = 'position: fixed; inset: 0';
  const map = new Map({ container, zoom: 2, style: {
    version: 8,
    sources: { dot: { type: 'geojson', data: { type: 'Point', coordinates: [0, 0] } } },
    layers: [{ id: 'dot', type: 'circle', source: 'dot',
      paint: { 'circle-radius': 100, 'circle-color': '#f00' } }],
  } });
  new Marker({ color: '#00f' }).setLngLat([0, 0]).addTo(map);
  map.on('error', ({ error }) => reportError(error));
  map.on('idle', () => (document.title = 'idle'));`;

const PAGE =
  '<!doctype html><link rel="icon" href="/icon"><body><script type="module" src="./app.js"></script>';

async function expectToDraw(page: Page, url: string) {
  await page.goto(url);
  await expect.poll(() => page.title(), { timeout: 60_000 }).toBe('idle');
  const picture = new Picture(await page.screenshot());
  expect([picture.at(320, 300), picture.at(320, 230)]).toEqual([near(255, 0, 0), near(0, 0, 255)]);
}

function serve(site: Site, folder: string, policy?: string): string {
  const base = site.mount('app', (request, response) => {
    if (policy) response.setHeader('content-security-policy', policy);
    const isPage = request.url!.endsWith('/');
    response.setHeader('content-type', isPage ? 'text/html' : 'text/javascript');
    response.end(isPage ? PAGE : readFileSync(request.url!.replace('/app', folder)));
  });
  return `${base}/`;
}

const BUNDLERS: Record<string, (entry: string, outDir: string) => Promise<unknown>> = {
  esbuild: (entry, outdir) =>
    esbuild.build({ entryPoints: [entry], outdir, bundle: true, splitting: true, format: 'esm' }),
  webpack: (entry, outDir) =>
    promisify<webpack.Configuration, unknown>(webpack)({
      entry,
      mode: 'production',
      experiments: { outputModule: true },
      output: { path: outDir, filename: 'app.js', module: true },
    }),
  vite: (entry, outDir) =>
    vite.build({
      root: path.dirname(entry),
      configFile: false,
      base: './',
      logLevel: 'error',
      build: { outDir, rolldownOptions: { input: entry, output: { entryFileNames: 'app.js' } } },
    }),
};

/** A repository of the working tree, so that what is not committed yet is checked too. */
function repository(name: string): string {
  const folder = path.join(scratch, name);
  const filter = (file: string) =>
    !/^(node_modules|dist|out|\.git|\.turbo)$/.test(path.basename(file));
  cpSync(ROOT, folder, { recursive: true, filter });
  run(folder, 'git', 'init', '--initial-branch=main');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=check', '-c', 'user.email=', 'commit', '-m', 'Check');
  return folder;
}

function tarballs(): string[] {
  run(ROOT, 'npm', 'pack', '-w', 'packages', '--pack-destination', scratch);
  return globSync(path.join(scratch, '*.tgz'));
}

describe.for([
  { from: 'tarballs', name: '@alpenglow/map', specs: tarballs },
  { from: 'git', name: 'alpenglow', specs: () => [`git+file://${repository('origin')}`] },
])('installed from $from', ({ from, name, specs }) => {
  const project = path.join(scratch, from);
  const entry = path.join(project, 'app.js');
  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(path.join(project, 'package.json'), '{ "type": "module" }');
    writeFileSync(path.join(project, 'index.html'), PAGE);
    writeFileSync(entry, appOf(name));
    run(project, 'npm', 'install', '--no-audit', '--no-fund', ...specs());
  }, PATIENCE);

  test('it imports on a server', () => {
    const script = `console.log(typeof (await import('${name}')).Map)`;
    expect(run(project, process.execPath, '--input-type=module', '-e', script)).toBe('function\n');
  });

  test.for(Object.keys(BUNDLERS))('it draws when built by %s', async (bundler, { site, page }) => {
    await BUNDLERS[bundler](entry, path.join(project, bundler));
    await expectToDraw(page, serve(site, path.join(project, bundler)));
  });

  test('it draws under Vite’s development server', async ({ page }) => {
    const options = { root: project, configFile: false, logLevel: 'error' } as const;
    const server = await vite.createServer({ ...options, server: { host: '127.0.0.1', port: 0 } });
    await server.listen();
    await expectToDraw(page, server.resolvedUrls!.local[0]).finally(() => server.close());
  });

  test.for([
    { how: 'from a plain script tag' },
    { how: 'under a strict policy', policy: "default-src 'self'; img-src 'self' data:" },
  ])('it draws $how', async ({ policy }, { site, page }) => {
    const folder = path.join(project, 'plain');
    const [bundle] = globSync('**/@alpenglow/map/dist/browser', { cwd: project });
    cpSync(path.join(project, bundle), folder, { recursive: true });
    const setUp = policy && `setWorkerUrl('./worker.js');`;
    writeFileSync(path.join(folder, 'app.js'), appOf('./alpenglow.js', setUp));
    await expectToDraw(page, serve(site, folder, policy));
  });
});

test('a release gives every package a version and a changelog', () => {
  const clone = repository('release');
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(clone, 'node_modules'));
  run(clone, path.join(ROOT, 'node_modules/.bin/changeset'), 'version');
  for (const folder of globSync(path.join(clone, 'packages/*'))) {
    const { version } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    expect(readFileSync(path.join(folder, 'CHANGELOG.md'), 'utf8')).toContain(`## ${version}`);
  }
});
