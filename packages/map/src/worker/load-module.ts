/** A worker's call to the page for the URL of a lazy module. */
export interface ModuleRequest {
  module: string;
}

declare function importScripts(url: string): void;
/** What the last script imported has exported. */
declare const loadedModule: unknown;

const modules = new Map<string, PromiseWithResolvers<unknown>>();

/** What the build turns each `import()` of the worker's code into. */
export function loadModule(module: string): Promise<unknown> {
  if (!modules.has(module)) {
    modules.set(module, Promise.withResolvers());
    postMessage({ module } satisfies ModuleRequest);
  }
  return modules.get(module)!.promise;
}

export const moduleTasks = {
  supplyModule({ module, url, error }: ModuleRequest & { url?: string; error?: string }): void {
    const waiting = modules.get(module)!;
    try {
      if (!url) throw new Error(error);
      importScripts(url);
      waiting.resolve(loadedModule);
    } catch (cause) {
      // The next task that needs it tries again.
      modules.delete(module);
      waiting.reject(new Error(`${module} did not load: ${(cause as Error).message}`));
    }
  },
};
