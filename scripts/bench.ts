// Builds, then times the browser bundle beside the installed maplibre-gl. Arguments go to the runner.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { findChromium } from './chromium.ts';
import { ROOT, run } from './run.ts';

const RUNNER = path.join(ROOT, '../shared/bench/run.ts');
const ENGINE = 'packages/map/dist/browser/alpenglow.js';

if (existsSync(RUNNER)) {
  const node = process.execPath;
  process.exitCode =
    run([node, 'scripts/install-browser.ts']) ||
    run([node, 'scripts/build.ts']) ||
    run([node, RUNNER, '--engine', ENGINE, ...process.argv.slice(2)], {
      CHROMIUM: findChromium()!,
    });
} else {
  console.error('The benchmark needs its runner and data in ../shared, beside this repository.');
  process.exitCode = 1;
}
