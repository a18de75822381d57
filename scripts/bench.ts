// Times the browser bundle beside the installed maplibre-gl: first the scenes, then calls of the API.
// Last, the math packages. `--api` or `--math` picks one part, and other arguments the scenes.
import { run } from './run.ts';
import { buildEngine, runShared } from './run-shared.ts';

const [first, ...rest] = process.argv.slice(2);
const runApi = (args: string[]): number =>
  run([process.execPath, '--no-warnings', 'bench/run.ts', ...args]);

const runMath = (): number =>
  run([process.execPath, '--no-warnings', '--conditions=alpenglow-source', 'bench/math.ts']);

if (first === '--math') process.exitCode = runMath();
else if (first === '--api') process.exitCode = buildEngine() || runApi(rest);
else if (first) process.exitCode = runShared('bench', [first, ...rest]);
else process.exitCode = Math.max(runShared('bench', []), runApi([]), runMath());
