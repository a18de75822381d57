import { tileKey, type TileId } from '@alpenglow/projection';
import { hoursAt, meanHours, positionOf, type HoursMap } from '@alpenglow/sunlight';
import { addProtocol, removeProtocol } from '@alpenglow/tiles';
import { Evented, type Subscription } from '../api/evented.ts';
import type { SunlightApi } from '../api/sunlight-api.ts';
import { LngLat, type LngLatLike } from '../geo/lng-lat.ts';
import type { RasterSource } from '../sources/raster-source.ts';
import type { Answers } from './answers.ts';
import { Lanes } from './lanes.ts';
import { paintHours } from './paint-hours.ts';
import { sunHoursSettings } from './sun-hours-options.ts';
import type { SunHoursOptions, SunHoursSettings } from './sun-hours-options.ts';

export interface SunHoursEvents {
  /** In tiles. They are equal once the view is all computed. */
  progress: { done: number; total: number };
}

/** A tile has one sun all over, so a coarser one would show its edges. */
const MIN_ZOOM = 7;
const MAX_ZOOM = 18;
/** Between MapLibre's raster zooms, which round, and its vector zooms, which floor. */
const TILE_SIZE = 640;
const KEPT_TILES = 96;

let lastLayer = 0;

/** Hours of direct sun, as a raster layer whose tiles a protocol of its own computes. */
export class SunHoursLayer extends Evented<SunHoursEvents> {
  readonly id: string;
  readonly #map: SunlightApi;
  readonly #answers: Answers;
  readonly #protocol = `sun-hours-${++lastLayer}`;
  /** One tile loads while another is computed, and the map's own tiles get their turn between. */
  readonly #lanes = new Lanes(2);
  readonly #subscriptions: Subscription[];
  #tiles = new Map<number, HoursMap>();
  #options: SunHoursOptions;
  #settings: SunHoursSettings;
  #castersKey: string;
  #version = 0;
  /** How far each tile is that has been asked for since the layer was last complete. */
  #work: { share: number }[] = [];

  constructor(map: SunlightApi, answers: Answers, options: SunHoursOptions, beforeId?: string) {
    super();
    this.#map = map;
    this.#answers = answers;
    this.#settings = this.#settle(options);
    this.#options = structuredClone(options);
    this.#castersKey = answers.key;
    const id = (this.id = options.id ?? 'sun-hours');
    if (map.getLayer(id)) throw new Error(`Layer "${id}" already exists.`);
    if (beforeId && !map.getLayer(beforeId)) throw new Error(`There is no layer "${beforeId}".`);
    const zooms = { minzoom: MIN_ZOOM, maxzoom: MAX_ZOOM, tileSize: TILE_SIZE };
    map.addSource(id, { type: 'raster', tiles: [this.#url], ...zooms });
    addProtocol(this.#protocol, async ({ url }, { signal }) => {
      const [z, x, y] = url
        .split('/')
        .slice(3)
        .map((part) => Number.parseInt(part));
      const hours = await this.#hoursOf({ z, x, y }, signal);
      return { data: await createImageBitmap(paintHours(hours, this.#settings)) };
    });
    const paint = { 'raster-opacity': this.#settings.opacity, 'raster-emissive-strength': 1 };
    map.addLayer({ id, type: 'raster', source: id, paint }, beforeId ?? this.#overGround());
    this.#subscriptions = [
      map.on('render', () => this.#follow()),
      map.on('remove', () => this.#release()),
    ];
  }

  /** The ramp, for a legend. */
  get stops(): { hours: number; color: string }[] {
    const { colors, range } = this.#settings;
    return colors.map(([red, green, blue, alpha], index) => ({
      hours: range[0] + ((range[1] - range[0]) * index) / (colors.length - 1),
      color: `rgba(${[red, green, blue].map((part) => Math.round(255 * part)).join()},${alpha})`,
    }));
  }

  /** The hours that the layer shows at a place, or nothing where it has not been computed. */
  hoursAt(lngLat: LngLatLike): number | undefined {
    const position = positionOf(LngLat.convert(lngLat));
    for (let z = MAX_ZOOM; z >= MIN_ZOOM; z--) {
      const [x, y] = position.map((at) => at * 2 ** z);
      const tile = this.#tiles.get(tileKey({ z, x: Math.floor(x), y: Math.floor(y) }));
      if (tile) return hoursAt(tile, x % 1, y % 1);
    }
    return undefined;
  }

  /** Merges by key, and `null` resets one. A bad value throws, and changes nothing. */
  set(patch: Omit<SunHoursOptions, 'id'>): this {
    const replaced = patch.date
      ? { from: null, to: null }
      : (patch.from ?? patch.to) && { date: null };
    const options = { ...this.#options, ...replaced, ...patch };
    const old = this.#settings;
    const next = (this.#settings = this.#settle(options));
    this.#options = structuredClone(options);
    const differs = (key: keyof SunHoursSettings): boolean =>
      JSON.stringify(old[key]) !== JSON.stringify(next[key]);
    if (differs('days')) this.#tiles = new Map();
    if (differs('days') || differs('colors') || differs('range')) this.#reload();
    if (differs('opacity')) this.#map.setPaintProperty(this.id, 'raster-opacity', next.opacity);
    return this;
  }

  remove(): void {
    if (this.#subscriptions.length === 0) return;
    this.#release();
    if (this.#map.getLayer(this.id)) this.#map.removeLayer(this.id);
    if (this.#map.getSource(this.id)) this.#map.removeSource(this.id);
  }

  get #url(): string {
    return `${this.#protocol}://${this.#version}/{z}/{x}/{y}`;
  }

  #settle(options: SunHoursOptions): SunHoursSettings {
    const now = this.#map.getEnvironment().sun?.date ?? new Date();
    return sunHoursSettings(options, this.#map.getCenter().wrap(), now);
  }

  /** The lowest of the layers at the top of the style that stand above the ground. */
  #overGround(): string | undefined {
    const ids = this.#map.getLayersOrder();
    const types = ids.map((id) => this.#map.getLayer(id)!.type);
    const solid = types.indexOf('fill-extrusion');
    return ids[solid >= 0 ? solid : types.findLastIndex((type) => type !== 'symbol') + 1];
  }

  #release(): void {
    for (const subscription of this.#subscriptions.splice(0)) subscription.unsubscribe();
    removeProtocol(this.#protocol);
    this.#tiles = new Map();
  }

  #follow(): void {
    // A new style takes the source away.
    if (!this.#map.getSource(this.id)) return this.#release();
    const { key } = this.#answers;
    if (key === this.#castersKey) return;
    this.#castersKey = key;
    this.#tiles = new Map();
    this.#reload();
  }

  #reload(): void {
    this.#version++;
    this.#map.getSource<RasterSource>(this.id)?.setTiles([this.#url]);
  }

  async #hoursOf(id: TileId, signal: AbortSignal): Promise<HoursMap> {
    const known = this.#tiles.get(tileKey(id));
    if (known) return known;
    const work = { share: 0 };
    this.#work.push(work);
    if (this.#work.length === 1) this.#report();
    try {
      return await this.#lanes.run(async () => {
        // Read only now, so that a tile that has waited through a change is computed once.
        const [tiles, { days }] = [this.#tiles, this.#settings];
        const maps: HoursMap[] = [];
        for (const { day } of days) {
          signal.throwIfAborted();
          work.share = maps.length / days.length;
          if (work.share > 0) this.#report();
          maps.push(await this.#answers.hours(id, day));
        }
        const map = meanHours(maps, days);
        if (tiles.size >= KEPT_TILES) tiles.delete(tiles.keys().next().value!);
        tiles.set(tileKey(id), map);
        return map;
      });
    } finally {
      work.share = 1;
      this.#report();
    }
  }

  #report(): void {
    const total = this.#work.length;
    const done = this.#work.reduce((sum, { share }) => sum + share, 0);
    if (done === total) this.#work = [];
    this.fire('progress', { done, total });
  }
}
