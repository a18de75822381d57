import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { demTile, type TileId, vectorTiles } from '@alpenglow/synthetic-world';
import type { Feature } from 'geojson';
import { inject } from 'vitest';
import { collection } from './shapes.ts';

/** A body, a status alone, or nothing for a 404. */
export type Answer = Uint8Array | string | number | undefined;

const PAGE = '<!doctype html><link rel="icon" href="data:,"><body style="margin:0">';
const MAPLIBRE = path.join(import.meta.dirname, '../../node_modules/maplibre-gl/dist');

/** One test's loopback server: a blank page, both engines, and what the test adds. */
export class Site {
  origin = '';
  /** The path of every request so far. */
  readonly requests: string[] = [];
  readonly #mounts = new Map<string, RequestListener>();
  readonly #server = createServer((request, response) => {
    this.requests.push(request.url!);
    const handler = this.#mounts.get(request.url!.split('/')[1]);
    if (handler) handler(request, response);
    else if (request.url === '/') response.setHeader('content-type', 'text/html').end(PAGE);
    else response.writeHead(404).end();
  });

  async start(): Promise<void> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    const folders = { alpenglow: inject('bundleFolder'), maplibre: MAPLIBRE };
    for (const [name, folder] of Object.entries(folders)) {
      this.serve(name, (file) => readFile(path.join(folder, file)).catch(() => 404));
    }
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  /** Hands everything under `/<name>/` to a Node handler, and gives that URL. */
  mount(name: string, handler: RequestListener): string {
    this.#mounts.set(name, handler);
    return `${this.origin}/${name}`;
  }

  /** Answers `/<name>/<file>`, and gives the URL of the folder. */
  serve(name: string, answer: (file: string) => Answer | Promise<Answer>): string {
    return this.mount(name, async (request, response) => {
      const file = decodeURI(new URL(request.url!, this.origin).pathname).slice(name.length + 2);
      const body = (await answer(file)) ?? 404;
      if (/\.m?js$/.test(file)) response.setHeader('content-type', 'text/javascript');
      if (typeof body === 'number') response.writeHead(body).end();
      else response.end(body);
    });
  }

  /** Answers `/<name>/z/x/y`, and gives a source's `tiles`. */
  tiles(name: string, answer: (id: TileId) => Answer | Promise<Answer>): string[] {
    const folder = this.serve(name, (file) => {
      const [z, x, y] = file.split('/').map(Number);
      return answer({ z, x, y });
    });
    return [`${folder}/{z}/{x}/{y}`];
  }

  /** A vector source of these source layers, served under `/vector/`. */
  vectorSource(layers: Record<string, Feature[]>, maxzoom = 16) {
    const named = Object.entries(layers).map(([name, features]) => [name, collection(features)]);
    const cut = vectorTiles(Object.fromEntries(named), { maxZoom: maxzoom });
    return { type: 'vector' as const, tiles: this.tiles('vector', cut), maxzoom };
  }

  /** A raster-dem source of these heights, served under `/dem/`. */
  demSource(heightAt: (lng: number, lat: number) => number, maxzoom = 13) {
    const tiles = this.tiles('dem', (id) => demTile(heightAt, id, { size: 256 }));
    const encoding = 'terrarium' as const;
    return { type: 'raster-dem' as const, tiles, maxzoom, tileSize: 256, encoding };
  }
}
