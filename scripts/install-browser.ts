// Makes sure that the tests have a Chromium.
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.ts';
import { NPM, run } from './run.ts';

if (!findChromium()) run([...NPM, 'exec', '--', 'playwright', 'install', '--no-shell', 'chromium']);

if (!existsSync(findChromium() ?? '')) {
  console.error(
    'The tests need Chromium: run `apt-get install chromium`, or set CHROMIUM to the path of one.',
  );
  process.exitCode = 1;
}
