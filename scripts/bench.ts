// Times the browser bundle beside the installed maplibre-gl: first the scenes, then calls of the API.
// With `--api` first, only the calls; with other arguments, only the scenes.
import { run } from './run.ts';
import { buildEngine, runShared } from './run-shared.ts';

const [first, ...rest] = process.argv.slice(2);
const runApi = (args: string[]): number =>
  run([process.execPath, '--no-warnings', 'bench/run.ts', ...args]);

if (first === '--api') process.exitCode = buildEngine() || runApi(rest);
else if (first) process.exitCode = runShared('bench', [first, ...rest]);
else process.exitCode = Math.max(runShared('bench', []), runApi([]));
