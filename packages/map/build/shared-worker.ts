import type { ChunkingContext, CodeSplittingGroup, Plugin } from 'rolldown';
import { SPECIFIER } from './inline-worker.ts';

/** The entry of a worker that imports the page's own chunks, so that they are fetched only once. */
export const SHARED_WORKER = 'alpenglow-worker';

/** The worker still starts from a blob, since a script on another origin cannot be one. */
export function sharedWorker(): Plugin {
  const id = `\0${SPECIFIER}`;
  return {
    name: 'shared-worker',
    resolveId: { filter: { id: new RegExp(`^${SPECIFIER}$`) }, handler: () => id },
    load: {
      filter: { id: new RegExp(`${SPECIFIER}$`) },
      handler: () => `const file = '${SHARED_WORKER}.js';
        export default 'import ' + JSON.stringify(new URL(file, import.meta.url));
        export const type = 'module';
        export const modules = {};`,
    },
  };
}

function importedFrom(entry: string, graph: ChunkingContext): Set<string> {
  const found = new Set([entry]);
  for (const id of found) for (const next of graph.getModuleInfo(id)!.importedIds) found.add(next);
  return found;
}

/** Keeps what the page starts with in two files. Dozens of small ones would compress worse. */
export function startChunks(page: string, worker: string): CodeSplittingGroup[] {
  let imported: Set<string>[] | undefined;
  const group = (name: string, entries: number): CodeSplittingGroup => ({
    debugName: name,
    tags: ['$initial'],
    name(id, graph) {
      imported ??= [page, worker].map((entry) => importedFrom(entry, graph));
      return imported.slice(0, entries).every((ids) => ids.has(id)) ? name : null;
    },
  });
  return [group('shared', 2), group('page', 1)];
}
