import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import type { Plugin as VitePlugin } from 'vite';

/** The module whose default export is the worker's script, as text. */
const SPECIFIER = 'alpenglow:worker-script';
const ENTRY = path.join(import.meta.dirname, '../src/worker/main.ts');

/** A classic script, because only that starts from a blob under every bundler and from a CDN. */
export async function bundleWorker(): Promise<{ script: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [ENTRY],
    bundle: true,
    format: 'iife',
    target: 'es2024',
    conditions: ['alpenglow-source'],
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs).map((input) => path.resolve(input));
  return { script: outputFiles[0].text, inputs };
}

export function inlineWorkerEsbuild(): Plugin {
  return {
    name: 'inline-worker',
    setup(bundler) {
      const namespace = 'worker';
      bundler.onResolve({ filter: new RegExp(`^${SPECIFIER}$`) }, () => ({
        path: 'script',
        namespace,
      }));
      bundler.onLoad({ filter: /./, namespace }, async () => ({
        contents: (await bundleWorker()).script,
        loader: 'text',
      }));
    },
  };
}

export function inlineWorkerVite(): VitePlugin {
  const resolved = `\0${SPECIFIER}`;
  return {
    name: 'inline-worker',
    resolveId: (id) => (id === SPECIFIER ? resolved : undefined),
    async load(id) {
      if (id !== resolved) return undefined;
      const { script, inputs } = await bundleWorker();
      for (const input of inputs) if (!input.includes('node_modules')) this.addWatchFile(input);
      return `export default ${JSON.stringify(script)};`;
    },
  };
}
