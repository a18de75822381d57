// Writes the self-contained browser build, to dist/browser or to the folder given as an argument.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { bundleWorker } from './bundle-worker.ts';
import { compactGlsl } from './compact-glsl.ts';
import { inlineWorkerEsbuild } from './inline-worker.ts';

const root = path.join(import.meta.dirname, '..');
const outdir = process.argv[2] ?? path.join(root, 'dist/browser');

const worker = await bundleWorker();
await build({
  entryPoints: { alpenglow: path.join(root, 'src/index.ts') },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2024',
  conditions: ['alpenglow-source'],
  minify: true,
  sourcemap: 'linked',
  plugins: [inlineWorkerEsbuild(worker), compactGlsl()],
});
for (const [file, script] of [['worker.js', worker.script], ...worker.modules]) {
  await writeFile(path.join(outdir, file), script);
}
