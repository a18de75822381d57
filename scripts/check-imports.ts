import { importProblems } from './import-problems.ts';
import { ROOT } from './run.ts';

for (const problem of importProblems(ROOT)) {
  console.error(problem);
  process.exitCode = 1;
}
