import { coverTiles, mercatorX, mercatorY } from '@alpenglow/projection';
import type { Overlay, SceneLayer, SourceTiles, TileContent } from '@alpenglow/renderer';
import type { ImageSourceSpecification } from '@alpenglow/style';
import type { Viewing } from '../scene/select-tiles.ts';
import { Source } from './source.ts';

/** The corners of a picture as longitude and latitude, clockwise from its top left. */
export type Coordinates = ImageSourceSpecification['coordinates'];

/** A source that is one picture, pinned to the map by its corners. */
export abstract class OverlaySource<Spec extends { coordinates: Coordinates }> extends Source<
  never,
  Spec
> {
  readonly #content: TileContent & { revision: number } = { revision: 0 };
  #warp: Overlay['warp'] = 'auto';
  #isShown = false;

  get coordinates(): Coordinates {
    return this.spec.coordinates;
  }

  override get isPlaying(): boolean {
    return this.#isShown && this.isMoving;
  }

  protected get isMoving(): boolean {
    return false;
  }

  setCoordinates(coordinates: Coordinates): this {
    const isPlace = (corner: number[]): boolean =>
      Number.isFinite(corner?.[0]) && Math.abs(corner[1]) <= 90;
    if (coordinates?.length !== 4 || !coordinates.every(isPlace)) {
      throw new Error(`Source "${this.id}": coordinates must be four longitudes and latitudes.`);
    }
    this.spec = { ...this.spec, coordinates: coordinates.map(([lng, lat]) => [lng, lat]) };
    this.#reshape();
    this.emit('data', 'content');
    return this;
  }

  setWarp(warp: Overlay['warp']): this {
    this.#warp = warp;
    this.#reshape();
    return this;
  }

  getWarp(): Overlay['warp'] {
    return this.#warp;
  }

  select(layers: readonly SceneLayer[], { view, cover }: Viewing): SourceTiles {
    const data = this.#content;
    const { overlay } = data;
    if (!overlay || layers.length === 0) {
      this.#isShown = false;
      return { visible: [], casters: [] };
    }
    const [west, north, east, south] = overlay.box;
    const areas = coverTiles(view, { ...cover, tileSize: 1024, minZoom: 0, maxZoom: 24 }).filter(
      ({ z, x, y }) => {
        const size = 2 ** -z;
        const inColumn = Math.ceil(x * size - east) <= Math.floor((x + 1) * size - west);
        return inColumn && y * size <= south && (y + 1) * size >= north;
      },
    );
    this.#isShown = areas.length > 0;
    if (this.isPlaying) {
      overlay.pixels.version++;
      data.revision++;
    }
    return { visible: areas.map((id) => ({ id, area: id, data })), casters: [] };
  }

  protected load(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  /** Shows a picture as it is when next drawn. */
  protected show(picture: Overlay['pixels']['picture']): void {
    const pixels = this.#content.overlay?.pixels;
    this.#reshape(
      pixels
        ? Object.assign(pixels, { picture, version: pixels.version + 1 })
        : { picture, version: 0 },
    );
  }

  #reshape(pixels = this.#content.overlay?.pixels): void {
    if (!pixels) return;
    const xs = this.coordinates.map(([lng]) => mercatorX(lng));
    const ys = this.coordinates.map(([, lat]) => mercatorY(Math.min(Math.max(lat, -89.9), 89.9)));
    const box: Overlay['box'] = [
      Math.min(...xs),
      Math.min(...ys),
      Math.max(...xs),
      Math.max(...ys),
    ];
    this.#content.overlay = { pixels, xs, ys, box, warp: this.#warp };
    this.#content.revision++;
    this.host.onProgress({ urgent: true });
  }
}
