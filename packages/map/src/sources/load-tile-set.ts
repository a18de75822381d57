import { TileSet, naming, type Loader, type TileJson } from '@alpenglow/tiles';

/** A source's tiles, and its description with that of its TileJSON beneath it. */
export function loadTileSet<Spec extends TileJson & { url?: string }>(
  spec: Spec,
  loader: Loader,
  signal: AbortSignal,
): Promise<{ tileSet: TileSet; merged: Spec }> {
  const { url } = spec;
  return naming(url ?? 'a source', async () => {
    const json = url ? await loader.json<TileJson>({ url, kind: 'Source', signal }) : {};
    const merged = { ...json, ...spec };
    return { tileSet: new TileSet(merged), merged };
  });
}
