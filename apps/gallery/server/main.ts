import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as vite from 'vite';
import config from '../vite.config.ts';
import { openDataFolder } from './data-folder.ts';
import { galleryHandler } from './gallery-handler.ts';

const { PORT, ALPENGLOW_DATA } = process.env;

try {
  if (PORT && !/^\d+$/.test(PORT)) throw new Error(`PORT must be a number, not "${PORT}"`);
  const data = ALPENGLOW_DATA ? await openDataFolder(ALPENGLOW_DATA) : undefined;
  const server = createServer();
  const { middlewares } = await vite.createServer({
    ...config,
    configFile: false,
    logLevel: 'warn',
    server: { middlewareMode: true, ws: { server } },
  });
  server.on('request', galleryHandler({ data, app: middlewares }));
  await once(server.listen(Number(PORT ?? 0), '127.0.0.1'), 'listening');
  console.log(`Alpenglow gallery: http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
} catch (error) {
  console.error(`The gallery could not start. ${(error as Error).message}`);
  process.exit(1);
}
