import type { TileId } from '@alpenglow/synthetic-world/tile-sets';
import { createWorld } from '@alpenglow/synthetic-world/world';

export interface TileRequest {
  kind: 'dem' | 'vector';
  id: TileId;
}

const world = createWorld();

addEventListener('message', ({ data: { kind, id } }: MessageEvent<TileRequest>) => {
  postMessage(kind === 'dem' ? world.demPixels(id) : (world.vectorTile(id) ?? new Uint8Array()));
});
