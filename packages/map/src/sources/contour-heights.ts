import { HeightField, type DemTile } from '@alpenglow/elevation';
import { ancestorTile, tileKey, wrapTile, type TileId } from '@alpenglow/projection';
import type { DemSource } from './dem-source.ts';

/** The tile, or its nearest ancestor that exists. */
async function demAt(source: DemSource, id: TileId, signal: AbortSignal): Promise<DemTile[]> {
  const dem = await source.fetch(id, signal);
  if (dem && !dem.empty) return [{ id, dem }];
  return id.z > source.tiling!.minZoom ? demAt(source, ancestorTile(id, id.z - 1), signal) : [];
}

/**
 * The heights at the nodes of a grid over a tile. Those on the rim need the DEM tiles beyond it,
 * and then agree with the next tile's.
 */
export async function gridOver(
  source: DemSource,
  { id, cells }: { id: TileId; cells: number },
  signal: AbortSignal,
): Promise<Float32Array> {
  const { tileSize, minZoom, maxZoom } = source.tiling!;
  const wanted = id.z + Math.round(Math.log2((2 * cells) / tileSize));
  const zoom = Math.max(Math.min(wanted, maxZoom, id.z), minZoom);
  const around = Array.from({ length: 9 }, (_, i) =>
    wrapTile({ z: id.z, x: id.x + (i % 3) - 1, y: id.y + Math.floor(i / 3) - 1 }),
  ).flatMap((each) => (each.y >> each.z ? [] : ancestorTile(each, zoom)));
  const distinct = [...new Map(around.map((each) => [tileKey(each), each])).values()];
  const field = new HeightField();
  field.setTiles((await Promise.all(distinct.map((each) => demAt(source, each, signal)))).flat());
  const heights = new Float32Array((cells + 1) ** 2);
  if (field.tileAt(id)) field.sampleGrid(heights, 0, id, cells);
  return heights;
}
