// Builds every package after those that it imports. Arguments go to turbo.
import { NPM, run } from './run.ts';

const turbo = ['turbo', 'run', 'build', '--output-logs=errors-only', '--no-update-notifier'];
process.exitCode = run([...NPM, 'exec', '--', ...turbo, ...process.argv.slice(2)], {
  TURBO_TELEMETRY_DISABLED: '1',
});
