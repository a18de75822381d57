import script, { modules, type } from 'alpenglow:worker-script';

const blobUrls = new Map<string, string>();
let ownUrl = '';

/**
 * Starts workers from this copy of `worker.js`, for pages whose policy forbids blob URLs. The
 * `worker-*.js` files must lie beside it.
 */
export function setWorkerUrl(url: string): void {
  ownUrl = url;
}

export function getWorkerUrl(): string {
  return ownUrl;
}

function blobUrl(text: string): string {
  if (!blobUrls.has(text)) {
    blobUrls.set(text, URL.createObjectURL(new Blob([text], { type: 'text/javascript' })));
  }
  return blobUrls.get(text)!;
}

export function startWorker(): Worker {
  return ownUrl ? new Worker(ownUrl) : new Worker(blobUrl(script), { type });
}

/** Where a worker can load one of its lazy modules from. */
export async function moduleUrl(file: string): Promise<string> {
  if (ownUrl) return new URL(file, new URL(ownUrl, document.baseURI)).href;
  return blobUrl((await modules[file]()).default);
}
