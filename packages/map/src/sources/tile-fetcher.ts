import type { TileId } from '@alpenglow/projection';
import { TileSet, naming, type Payload, type Reminders, type TileJson } from '@alpenglow/tiles';
import type { Host } from '../host.ts';

export type TiledSpec = TileJson & { url?: string };

/** What a source with tiles on a server shows of its TileJSON, under MapLibre's names. */
export type TileJsonFields = Pick<
  TiledSpec,
  'url' | 'tiles' | 'minzoom' | 'maxzoom' | 'bounds' | 'scheme' | 'tileSize'
>;

/** A source's description with other tiles, and with no TileJSON if they are given outright. */
export function withTiles<Spec extends TiledSpec>(
  spec: Spec,
  where: Pick<Spec, 'url' | 'tiles'>,
): Spec {
  const { url: _url, tiles: _tiles, ...rest } = spec;
  return { ...rest, ...where } as Spec;
}

/** Fetches a source's tiles, and says when one should be fetched again. */
export class TileFetcher<Spec extends TiledSpec> {
  /** The source's description, over that of its TileJSON. */
  readonly described: Spec;
  readonly tileSet: TileSet;
  readonly #host: Host;
  readonly #reminders: Reminders;

  static load<Spec extends TiledSpec>(
    spec: Spec,
    { host, reminders, signal }: { host: Host; reminders: Reminders; signal: AbortSignal },
  ): Promise<TileFetcher<Spec>> {
    const { url } = spec;
    return naming(url ?? 'a source', async () => {
      const json = url ? await host.loader.json<TileJson>({ url, kind: 'Source', signal }) : {};
      const stated = Object.entries({ ...json, ...spec }).filter(([, value]) => value !== null);
      return new TileFetcher(Object.fromEntries(stated) as Spec, host, reminders);
    });
  }

  private constructor(described: Spec, host: Host, reminders: Reminders) {
    this.described = described;
    this.tileSet = new TileSet(described);
    this.#host = host;
    this.#reminders = reminders;
  }

  get fields(): TileJsonFields {
    const { url, tiles, bounds, scheme = 'xyz' } = this.described;
    const { minZoom: minzoom, maxZoom: maxzoom, tileSize } = this.tileSet;
    return { url, tiles, bounds, scheme, minzoom, maxzoom, tileSize };
  }

  urlOf(id: TileId): string {
    return this.tileSet.urlOf(id, this.#host.pixelRatio());
  }

  /** Calls `again` once the tile has expired, or some time after a passing failure. */
  async fetch(
    url: string,
    type: 'arrayBuffer' | 'image',
    signal: AbortSignal,
    again: () => void,
  ): Promise<Payload | null | undefined> {
    const reminders = this.#reminders;
    let fresh = 0;
    try {
      const payload = await this.#host.loader.tile(url, type, signal, (time) => (fresh = time));
      if (fresh && this.#host.refreshesExpiredTiles && !signal.aborted)
        reminders.expires(url, fresh, again);
      else reminders.forget(url);
      return payload;
    } catch (error) {
      if (!signal.aborted) reminders.failed(url, error, again);
      throw error;
    }
  }
}
