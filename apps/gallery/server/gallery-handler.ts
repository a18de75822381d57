import type { Handler } from '@alpenglow/synthetic-world';
import type { Catalogue } from '../src/catalogue.ts';
import { DATA_PREFIX, type DataFolder } from './data-folder.ts';
import { replyJson, replyText } from './reply.ts';

export interface GalleryParts {
  world: Handler;
  data?: DataFolder;
  /** Serves the page and its scripts. */
  app: Handler;
}

const NO_DATA: Catalogue = { datasets: [], dems: [], styles: [] };
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

export function galleryHandler({ world, data, app }: GalleryParts): Handler {
  return (request, response) => {
    const { url = '', headers } = request;
    // Another site could otherwise point its own name at this port and read the data folder.
    if (!LOOPBACK.test(headers.host ?? '')) {
      replyText(response, 403, 'The gallery answers only to localhost');
    } else if (url === '/catalogue.json') {
      replyJson(response, JSON.stringify(data?.catalogue ?? NO_DATA));
    } else if (url.startsWith('/world/')) {
      world(request, response);
    } else if (!url.startsWith(`${DATA_PREFIX}/`)) {
      app(request, response);
    } else if (data) {
      data.serve(request, response);
    } else {
      replyText(response, 404, 'Set ALPENGLOW_DATA to serve a data folder');
    }
  };
}
