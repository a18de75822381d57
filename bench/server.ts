import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { stripTypeScriptTypes } from 'node:module';
import path from 'node:path';

const PAGE = '<!doctype html><body style="margin:0"><div id="map" style="width:100vw;height:100vh">';

/** Serves each folder under its name, on loopback, with the data's placeholders filled in. */
export async function serve(folders: Record<string, string>): Promise<{ origin: string } & Disposable> {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, origin);
    const [, name, ...rest] = url.pathname.split('/');
    if (!name) return response.setHeader('content-type', 'text/html').end(PAGE);
    try {
      const file = path.join(folders[name], path.join('/', decodeURIComponent(rest.join('/'))));
      const bytes = await readFile(file);
      if (/\.(m?js|ts)$/.test(file)) response.setHeader('content-type', 'text/javascript');
      if (file.endsWith('.ts')) return response.end(stripTypeScriptTypes(String(bytes)));
      if (!file.endsWith('.json')) return response.end(bytes);
      const text = String(bytes).replaceAll('{base}', `${origin}/${name}`);
      return response.end(text.replaceAll('{dataset}', url.searchParams.get('dataset') ?? ''));
    } catch {
      return response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
