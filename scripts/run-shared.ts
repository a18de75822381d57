import { existsSync } from 'node:fs';
import path from 'node:path';
import { findChromium } from './chromium.ts';
import { ROOT, run } from './run.ts';

const ENGINE = 'packages/map/dist/browser/alpenglow.js';

const node = process.execPath;

/** Gives the exit status. */
export function buildEngine(): number {
  return run([node, 'scripts/install-browser.ts']) || run([node, 'scripts/build.ts']);
}

/** Builds, then hands the browser bundle to a runner in `../shared`. Gives the exit status. */
export function runShared(suite: 'bench' | 'conformance', args: string[]): number {
  const runner = path.join(ROOT, '../shared', suite, 'run.ts');
  if (!existsSync(runner)) {
    console.error(`This needs ../shared/${suite} and its data, beside the repository.`);
    return 1;
  }
  return (
    buildEngine() || run([node, runner, '--engine', ENGINE, ...args], { CHROMIUM: findChromium()! })
  );
}
