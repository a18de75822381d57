// Plays MapLibre's render and query tests, and fails if a case that is not a known failure fails.
// `--record` rewrites the list of known failures. Other arguments go to the runner.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './run.ts';
import { runShared } from './run-shared.ts';

const KNOWN = path.join(ROOT, 'test/conformance-failures.txt');
const REPORT = path.join(ROOT, 'out/conformance.json');

const args = process.argv.slice(2);
rmSync(REPORT, { force: true });
runShared('conformance', ['--report', REPORT, ...args.filter((arg) => arg !== '--record')]);
if (!existsSync(REPORT)) process.exit(1);

const { cases }: { cases: { name: string; passed: boolean }[] } = JSON.parse(
  readFileSync(REPORT, 'utf8'),
);
const played = new Set(cases.map(({ name }) => name));
const failed = new Set(cases.filter(({ passed }) => !passed).map(({ name }) => name));
const known = new Set(readFileSync(KNOWN, 'utf8').match(/\S+/g));

if (args.includes('--record')) {
  const names = [...known.difference(played).union(failed)].sort();
  writeFileSync(KNOWN, names.map((name) => `${name}\n`).join(''));
} else {
  const broken = failed.difference(known);
  for (const name of broken) console.error(`No longer passes: ${name}`);
  process.exitCode = broken.size > 0 ? 1 : 0;
}
