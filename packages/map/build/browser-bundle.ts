// Writes the self-contained browser build, to dist/browser or to the folder given as an argument.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { compactGlsl } from './compact-glsl.ts';
import { bundleWorker, inlineWorkerEsbuild } from './inline-worker.ts';

const root = path.join(import.meta.dirname, '..');
const outdir = process.argv[2] ?? path.join(root, 'dist/browser');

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
  plugins: [inlineWorkerEsbuild(), compactGlsl()],
});
await writeFile(path.join(outdir, 'worker.js'), (await bundleWorker()).script);
