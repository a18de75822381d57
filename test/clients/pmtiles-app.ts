import { Protocol } from 'pmtiles';

/** Registers the library's protocol as its README does, and lists the requests that reach it. */
export function start() {
  const protocol = new Protocol({ metadata: true });
  const urls: string[] = [];
  alpenglow.addProtocol('pmtiles', (request, abort) => {
    urls.push(request.url);
    return protocol.tile(request as never, abort) as never;
  });
  return urls;
}
