// Times calls of the Map API in Alpenglow and in MapLibre GL JS. README.md has the method.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from '../scripts/chromium.ts';
import { ROOT } from '../scripts/run.ts';
import { CASES } from './cases.ts';
import { serve } from './server.ts';

const GOAL = 0.5;
const MAPLIBRE = path.join(ROOT, 'node_modules/maplibre-gl/dist');

const { values: options } = parseArgs({
  options: {
    engine: { type: 'string', default: 'packages/map/dist/browser/alpenglow.js' },
    data: { type: 'string', default: path.join(ROOT, '../shared/data') },
    only: { type: 'string', multiple: true, default: ['*'] },
  },
});

using server = await serve({
  bench: import.meta.dirname,
  data: options.data,
  engine: path.dirname(options.engine),
  maplibre: MAPLIBRE,
});
await using browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });

async function play(engineUrl: string, name: string): Promise<Record<string, number>> {
  await using page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
  await page.goto(server.origin);
  // Without it, MapLibre's markers would lie off screen and never be painted.
  if (engineUrl.startsWith('/maplibre')) await page.addStyleTag({ path: path.join(MAPLIBRE, 'maplibre-gl.css') });
  const call = `play(${JSON.stringify(engineUrl)}, ${JSON.stringify(name)})`;
  return await page.evaluate(`import('/bench/page.ts').then(({ play }) => ${call})`);
}

const row = (label: string, ...cells: string[]): string =>
  label.padEnd(36) + cells.map((cell) => cell.padStart(11)).join('');
const rounded = (value: number): string => String(Number(value.toPrecision(3)));

console.log(row('Milliseconds', 'Alpenglow', 'MapLibre', 'Ratio'));
for (const name of Object.keys(CASES)) {
  if (!options.only.some((glob) => path.matchesGlob(name, glob))) continue;
  const ours = await play(`/engine/${path.basename(options.engine)}`, name);
  const theirs = await play('/maplibre/maplibre-gl.mjs', name);
  for (const [figure, time] of Object.entries(ours)) {
    const ratio = time / theirs[figure];
    const line = row(`${name}: ${figure}`, rounded(time), rounded(theirs[figure]), ratio.toFixed(2));
    console.log(ratio > GOAL ? `${line}  over ${GOAL}` : line);
    if (ratio > GOAL) process.exitCode = 1;
  }
}
