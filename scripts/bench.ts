// Times the browser bundle beside the installed maplibre-gl. Arguments go to the runner.
import { runShared } from './run-shared.ts';

process.exitCode = runShared('bench', process.argv.slice(2));
