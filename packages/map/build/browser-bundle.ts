// Writes the self-contained browser build, to dist/browser or to the folder given as an argument.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'rolldown';
import { bundleWorker } from './bundle-worker.ts';
import { compactGlsl } from './compact-glsl.ts';
import { SHARED_WORKER, sharedWorker, startChunks } from './shared-worker.ts';

const root = path.join(import.meta.dirname, '..');
const dir = process.argv[2] ?? path.join(root, 'dist/browser');

const PAGE = path.join(root, 'src/index.ts');
const WORKER = path.join(root, 'src/worker/main.ts');

const [standalone] = await Promise.all([
  bundleWorker(),
  build({
    input: {
      alpenglow: PAGE,
      [SHARED_WORKER]: WORKER,
    },
    resolve: { conditionNames: ['alpenglow-source', 'browser', 'import', 'default'] },
    preserveEntrySignatures: 'strict',
    transform: { target: 'es2024' },
    plugins: [sharedWorker(), compactGlsl()],
    output: {
      dir,
      minify: true,
      sourcemap: true,
      comments: false,
      codeSplitting: { groups: startChunks(PAGE, WORKER) },
    },
  }),
]);
// For `setWorkerUrl`.
for (const [file, script] of [['worker.js', standalone.script], ...standalone.modules]) {
  await writeFile(path.join(dir, file), script);
}
