// npm runs this after every install. Only an install from git, or a pack, needs the packages built.
import path from 'node:path';
import { ROOT, run } from './run.ts';

const { INIT_CWD = ROOT, npm_command: command } = process.env;
const isStartedElsewhere = path.relative(ROOT, INIT_CWD).startsWith('..');
if (isStartedElsewhere || command === 'pack') {
  process.exitCode = run([process.execPath, 'scripts/build.ts', '--filter=./packages/*']);
}
