import type { Plugin } from 'esbuild';
import type { Plugin as VitePlugin } from 'vite';
import { bundleWorker, type WorkerBundle } from './bundle-worker.ts';

/** Its default export is the worker's script, as text. Beneath it are the worker's lazy modules. */
export const SPECIFIER = 'alpenglow:worker-script';

function sourceOf(specifier: string, { script, modules }: WorkerBundle): string {
  const [, file] = specifier.split('/');
  if (file) return `export default ${JSON.stringify(modules.get(file))};`;
  const loaders = [...modules.keys()].map((key) => `'${key}': () => import('${SPECIFIER}/${key}')`);
  return `export default ${JSON.stringify(script)};
    export const type = 'classic';
    export const modules = { ${loaders.join()} };`;
}

export function inlineWorkerEsbuild(): Plugin {
  let bundled: WorkerBundle | undefined;
  return {
    name: 'inline-worker',
    setup(bundler) {
      const namespace = 'worker';
      const filter = new RegExp(`^${SPECIFIER}`);
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
      bundler.onLoad({ filter, namespace }, async ({ path }) => ({
        contents: sourceOf(path, (bundled ??= await bundleWorker())),
      }));
    },
  };
}

export function inlineWorkerVite(): VitePlugin {
  return {
    name: 'inline-worker',
    resolveId: (id) => (id.startsWith(SPECIFIER) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${SPECIFIER}`)) return undefined;
      const bundle = await bundleWorker();
      for (const input of bundle.inputs) this.addWatchFile(input);
      return sourceOf(id, bundle);
    },
  };
}
