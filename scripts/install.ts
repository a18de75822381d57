// Installs the dependencies if they are missing or older than the lockfile. It needs none itself.
import { statSync } from 'node:fs';
import path from 'node:path';
import { NPM, ROOT, run } from './run.ts';

const changedAt = (file: string): number =>
  statSync(path.join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** npm writes its two lockfiles in either order. */
const SAME_INSTALL_MS = 2000;

if (
  changedAt('package-lock.json') >
  changedAt('node_modules/.package-lock.json') + SAME_INSTALL_MS
) {
  console.log('Installing dependencies…');
  process.exitCode = run([...NPM, 'ci', '--include=dev', '--no-audit', '--no-fund']);
}
