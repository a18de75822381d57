import type { Handler } from '@alpenglow/synthetic-world';
import { DATA_PREFIX, type DataFolder } from './data-folder.ts';
import { replyJson, replyText } from './reply.ts';

export interface GalleryParts {
  data?: DataFolder;
  /** Serves the page and its scripts, and an empty catalogue. */
  app: Handler;
}

const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

export function galleryHandler({ data, app }: GalleryParts): Handler {
  return (request, response) => {
    const { url = '', headers } = request;
    // Another site could otherwise point its own name at this port and read the data folder.
    if (!LOOPBACK.test(headers.host ?? '')) {
      replyText(response, 403, 'The gallery answers only to localhost');
    } else if (data && url === '/catalogue.json') {
      replyJson(response, JSON.stringify(data.catalogue));
    } else if (!url.startsWith(`${DATA_PREFIX}/`)) {
      app(request, response);
    } else if (data) {
      data.serve(request, response);
    } else {
      replyText(response, 404, 'Set ALPENGLOW_DATA to serve a data folder');
    }
  };
}
