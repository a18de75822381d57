import type { IncomingMessage, ServerResponse } from 'node:http';
import { CAMERAS } from './cameras.ts';
import { encodePng } from './dem-tile.ts';
import type { TileId } from './mercator.ts';
import { valleyStyle } from './style.ts';
import { DEM_MAX_ZOOM, demTileJson, VECTOR_MAX_ZOOM, vectorTileJson } from './tile-sets.ts';
import { vectorLayers } from './vector-layers.ts';
import type { World } from './world.ts';

export type Handler = (request: IncomingMessage, response: ServerResponse) => void;

const DOCUMENT = /^(.*)\/(style|vector|dem)\.json$/;
const TILE = /\/(vector|dem)\/(\d+)\/(\d+)\/(\d+)\.(pbf|png)$/;
const CACHED_TILES = 256;

/** Serves a world under any prefix: it reads the end of each path, and links to the same prefix. */
export function worldHandler(world: World): Handler {
  const documents: Record<string, (base: string) => object> = {
    dem: demTileJson,
    vector: (base) => ({ ...vectorTileJson(base), vector_layers: vectorLayers(world) }),
    style: (base) => ({
      ...valleyStyle({ vector: `${base}/vector.json`, dem: `${base}/dem.json`, labels: true }),
      ...CAMERAS.valley,
    }),
  };
  const tileSets: Record<string, { type: string; maxZoom: number; make: TileMaker }> = {
    'dem.png': {
      type: 'image/png',
      maxZoom: DEM_MAX_ZOOM,
      make: cached((id) => encodePng(world.demPixels(id))),
    },
    'vector.pbf': {
      type: 'application/vnd.mapbox-vector-tile',
      maxZoom: VECTOR_MAX_ZOOM,
      make: cached((id) => world.vectorTile(id)),
    },
  };

  return (request, response) => {
    const send = (status: number, type: string, body?: string | Uint8Array): void => {
      response.writeHead(status, { 'content-type': type, 'access-control-allow-origin': '*' });
      response.end(body);
    };
    const [path] = (request.url ?? '').split('?');
    const [, prefix, name] = DOCUMENT.exec(path) ?? [];
    if (name) {
      const document = documents[name](`http://${request.headers.host}${prefix}`);
      return send(200, 'application/json', JSON.stringify(document));
    }
    const [, kind, z, x, y, extension] = TILE.exec(path) ?? [];
    const id = { z: Number(z), x: Number(x), y: Number(y) };
    const tileSet = tileSets[`${kind}.${extension}`];
    if (!tileSet || id.z > tileSet.maxZoom || Math.max(id.x, id.y) >= 2 ** id.z) {
      return send(404, 'text/plain', `The synthetic world has no ${path}`);
    }
    const tile = tileSet.make(id);
    send(tile ? 200 : 204, tileSet.type, tile);
  };
}

type TileMaker = (id: TileId) => Uint8Array | undefined;

function cached(make: TileMaker): TileMaker {
  const tiles = new Map<string, Uint8Array | undefined>();
  return (id) => {
    const tile = tiles.getOrInsertComputed(`${id.z}/${id.x}/${id.y}`, () => make(id));
    if (tiles.size > CACHED_TILES) tiles.delete(tiles.keys().next().value!);
    return tile;
  };
}
