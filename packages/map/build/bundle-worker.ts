import { createRequire } from 'node:module';
import path from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';

// By name, since tsup and Vite run this file from inside a bundled config, which lies elsewhere.
const MANIFEST = createRequire(import.meta.url).resolve('@alpenglow/map/package.json');
const WORKER_SOURCE = path.join(MANIFEST, '../src/worker');

export interface WorkerBundle {
  script: string;
  /** The script of each module that the worker's code reaches through `import()`, by name. */
  modules: Map<string, string>;
  inputs: string[];
}

/**
 * A worker started from a blob cannot resolve a chunk's URL. So each `import()` becomes a call of
 * `loadModule`, by way of a stand-in module with a `then`, which the import's promise adopts.
 */
function lazyImports(found: Map<string, { specifier: string; resolveDir: string }>): Plugin {
  return {
    name: 'lazy-imports',
    setup(bundler) {
      const namespace = 'lazy';
      bundler.onResolve({ filter: /./ }, ({ kind, path: specifier, resolveDir }) => {
        if (kind !== 'dynamic-import') return undefined;
        const name = path.parse(specifier).name;
        found.set(name, { specifier, resolveDir });
        return { path: name, namespace };
      });
      bundler.onLoad({ filter: /./, namespace }, ({ path: name }) => ({
        resolveDir: WORKER_SOURCE,
        contents: `import { loadModule } from './load-module.ts';
          export const then = (...handlers) => loadModule('worker-${name}.js').then(...handlers);`,
      }));
    },
  };
}

/** Classic scripts, because only those start from a blob under every bundler and from a CDN. */
export async function bundleWorker(): Promise<WorkerBundle> {
  const inputs: string[] = [];
  const bundle = async (options: BuildOptions): Promise<string> => {
    const { outputFiles, metafile } = await build({
      ...options,
      bundle: true,
      format: 'iife',
      target: 'es2024',
      conditions: ['alpenglow-source'],
      minify: true,
      legalComments: 'none',
      metafile: true,
      write: false,
    });
    const files = Object.keys(metafile.inputs).filter((input) => input.endsWith('.ts'));
    inputs.push(...files.map((input) => path.resolve(input)));
    return outputFiles[0].text;
  };

  const found = new Map<string, { specifier: string; resolveDir: string }>();
  const entryPoints = [path.join(WORKER_SOURCE, 'main.ts')];
  const script = await bundle({ entryPoints, plugins: [lazyImports(found)] });
  const modules = new Map<string, string>();
  for (const [name, { specifier, resolveDir }] of found) {
    const file = `worker-${name}.js`;
    if (!script.includes(file)) continue;
    const contents = `import * as all from '${specifier}'; self.loadedModule = all;`;
    modules.set(file, await bundle({ stdin: { contents, resolveDir } }));
  }
  return { script, modules, inputs };
}
