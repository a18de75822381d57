import { vectorTiles } from '@alpenglow/synthetic-world';
import type { Feature } from 'geojson';
import { zxyToTileId } from 'pmtiles';
import { collection } from './shapes.ts';
import type { Site } from './site.ts';

const HEADER_BYTES = 127;
/** It holds 10°E 45°N. */
const TILE = { z: 8, x: 135, y: 92 };

const varint = (value: number): number[] =>
  value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];

/** Serves, by ranges, a PMTiles 3 archive with one tile of these layers. Gives its URL. */
export function servePmtiles(site: Site, layers: Record<string, Feature[]>): string {
  const named = Object.entries(layers).map(([name, features]) => [name, collection(features)]);
  const tile = vectorTiles(Object.fromEntries(named), { maxZoom: TILE.z })(TILE)!;
  const entry = [1, zxyToTileId(TILE.z, TILE.x, TILE.y), 1, tile.length, 1];
  const [directory, metadata] = [Buffer.from(entry.flatMap(varint)), Buffer.from('{}')];

  const header = Buffer.alloc(HEADER_BYTES);
  header.write('PMTiles\x03');
  let offset = HEADER_BYTES;
  for (const [i, length] of [directory.length, metadata.length, 0, tile.length].entries()) {
    header.writeBigUInt64LE(BigInt(offset), 8 + 16 * i);
    header.writeBigUInt64LE(BigInt(length), 16 + 16 * i);
    offset += length;
  }
  // Clustered, not compressed, MVT, and the zooms.
  header.set([1, 1, 1, 1, TILE.z, TILE.z], 96);
  for (const [i, edge] of [9, 44, 11, 46].entries()) header.writeInt32LE(edge * 1e7, 102 + 4 * i);

  const archive = Buffer.concat([header, directory, metadata, tile]);
  const folder = site.mount('archive', (request, response) => {
    const [first, last] = request.headers.range!.match(/\d+/g)!.map(Number);
    response.writeHead(206).end(archive.subarray(first, last + 1));
  });
  return `${folder}/town.pmtiles`;
}
