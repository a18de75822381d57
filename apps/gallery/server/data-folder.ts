import { createReadStream } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Handler } from '@alpenglow/synthetic-world';
import type { Catalogue } from '../src/data/catalogue.ts';
import { readCatalogue } from './read-catalogue.ts';
import { replyJson, replyText } from './reply.ts';

export const DATA_PREFIX = '/data';

export interface DataFolder {
  catalogue: Catalogue;
  /** Answers requests under `DATA_PREFIX`. */
  serve: Handler;
}

const TYPES: Record<string, string> = {
  '.geojson': 'application/geo+json',
  '.jpg': 'image/jpeg',
  '.pbf': 'application/x-protobuf',
  '.png': 'image/png',
  '.webp': 'image/webp',
};

export async function openDataFolder(folder: string): Promise<DataFolder> {
  const stats = await stat(folder).catch(() => undefined);
  if (!stats?.isDirectory()) throw new Error(`ALPENGLOW_DATA is not a folder: ${folder}`);
  const root = await realpath(folder);
  const catalogue = await readCatalogue(root);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [pathname, query] = request.url!.split('?');
    const file = await fileWithin(root, pathname.slice(DATA_PREFIX.length));
    if (!file) return replyText(response, 404, `The data folder has no ${pathname}`);
    const extension = path.extname(file);
    if (extension !== '.json') {
      response.setHeader('content-type', TYPES[extension] ?? 'application/octet-stream');
      return pipeline(createReadStream(file), response);
    }
    const text = await readFile(file, 'utf8');
    const dataset = new URLSearchParams(query).get('dataset');
    if (text.includes('{dataset}') && !catalogue.datasets.some(({ id }) => id === dataset)) {
      const ids = catalogue.datasets.map(({ id }) => id).join(', ');
      return replyText(response, 400, `This file needs ?dataset= with one of: ${ids}`);
    }
    const filled = text
      .replaceAll('{base}', `http://${request.headers.host}${DATA_PREFIX}`)
      .replaceAll('{dataset}', encodeURIComponent(dataset ?? ''));
    replyJson(response, filled);
  }

  return {
    catalogue,
    serve: (request, response) => void serve(request, response).catch(() => response.destroy()),
  };
}

/** The file that a URL path names, unless it is hidden, or dots or links lead out of `root`. */
async function fileWithin(root: string, urlPath: string): Promise<string | undefined> {
  try {
    const file = await realpath(path.join(root, decodeURIComponent(urlPath)));
    const relative = path.relative(root, file);
    const isInside = !path.isAbsolute(relative) && !/(^|[\\/])\./.test(relative);
    return isInside && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}
