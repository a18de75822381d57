import { HeightField, casterTiles, type DemTile, type Sun } from '@alpenglow/elevation';
import {
  along,
  ancestorTile,
  clamp,
  coverTiles,
  tileKey,
  wrapTile,
  type TileId,
  type Vec3,
  type View,
} from '@alpenglow/projection';
import { TileIndex, type FrameTerrain } from '@alpenglow/renderer';
import type { Ground } from '../camera/ground.ts';
import type { Host } from '../host.ts';
import type { DemSource } from '../sources/dem-source.ts';
import type { Tiling } from '../sources/source.ts';
import { ShadeMaps } from './shade-maps.ts';

type Range = [min: number, max: number];

/** What a place's heights may be before any of its tiles has loaded. */
const ANY_HEIGHT: Range = [0, 8900];
/** The peaks that may shade a view are not known until they load, so reach for ones this high. */
const ASSUMED_RELIEF = 4000;
/** Degrees that the sun moves before the terrain's shade is swept again. */
const SUN_STEP = 0.05;
const REMEMBERED_RANGES = 4096;
const NO_SHADE = new TileIndex<never>();

function distinct(ids: TileId[]): TileId[] {
  return [...new Map(ids.map((id) => [tileKey(id), wrapTile(id)])).values()];
}

/** The heights under and around a view, from one DEM source. */
export class Terrain implements Ground {
  readonly source: DemSource;
  exaggeration = 1;
  /** From 0 to 1. It lowers what is drawn, and leaves the light and the shade as they are. */
  flatness = 0;
  /** Unlike `tiles`, these do not change with the sun. */
  demsInView: DemTile['dem'][] = [];
  readonly #host: Host;
  readonly #field = new HeightField();
  /**
   * Outlives the tiles. Choosing tiles by the field's own heights would let a tile that has loaded
   * take itself out of view, and come back when it is dropped.
   */
  readonly #ranges = new Map<number, Readonly<Range>>();
  #tiles: DemTile[] = [];
  #changed: TileId[] = [];
  #gaps: TileId[] = [];
  #view: View | undefined;
  #drawnView: View | undefined;
  #sun: Sun | undefined;
  #shade: ShadeMaps | undefined;

  constructor(source: DemSource, host: Host) {
    this.source = source;
    this.#host = host;
  }

  get isLoading(): boolean {
    return Boolean(this.#shade?.isLoading);
  }

  get field(): HeightField {
    return this.#field;
  }

  /** Those of the height field. */
  get tiles(): readonly DemTile[] {
    return this.#tiles;
  }

  /** From the lowest ground at hand to the highest, however flat it is drawn. */
  get fullRelief(): number {
    const [min, max] = this.#field.range({ z: 0, x: 0, y: 0 });
    return (max - min) * this.exaggeration;
  }

  heightScale(): number {
    return this.exaggeration * (1 - this.flatness);
  }

  /** As drawn. */
  heightAt(x: number, y: number): number {
    return this.#field.heightAt(x, y) * this.heightScale();
  }

  fullHeightAt(x: number, y: number): number {
    return this.#field.heightAt(x, y) * this.exaggeration;
  }

  rangeOf(id: TileId): Range {
    const [min, max] = this.#field.range(id);
    return [min * this.heightScale(), max * this.heightScale()];
  }

  heightRange(): Range {
    return this.rangeOf({ z: 0, x: 0, y: 0 });
  }

  raycast({ eye, surface, far }: View, direction: Vec3): number | undefined {
    const pointAt = (distance: number): Vec3 => surface.locate(along(eye, direction, distance));
    // The far plane is further away along a ray through a corner.
    return this.#field.raycast(pointAt, 2 * far, this.heightScale());
  }

  /** Loads the heights that a view needs, and tells whether those at hand have changed. */
  update(
    view: View,
    { sun, worldCopies }: { sun: Sun | undefined; worldCopies: boolean },
  ): boolean {
    const { tiling } = this.source;
    if (!tiling) return false;
    this.#view = view;
    this.#followSun(sun);
    // The mesh needs half the detail that the light does.
    const tileSize = tiling.tileSize * (sun || this.source.isDrawn ? 1 : 2);
    const heightRange = (id: TileId): Range => this.#knownRange(id);
    const cover = { ...tiling, tileSize, round: false, worldCopies, heightRange };
    const inView = distinct(coverTiles(view, cover));
    const beyond = [...this.#surroundings(inView, tiling.minZoom), ...this.#underEye(view, cover)];
    const [shown, around] = this.source.place(inView, distinct(beyond));
    this.source.lend(shown);
    this.demsInView = shown.map(({ data }) => data);

    const dems = new Map(
      [...shown, ...around].map(({ id, data }) => [tileKey(id), { id, dem: data }]),
    );
    this.#tiles = [...dems.values()];
    const changed = this.#field.setTiles(this.#tiles);
    this.#changed.push(...changed);
    this.#gaps = inView.filter((id) => !this.#field.tileAt(id) && this.source.awaits(id));
    if (this.#ranges.size > REMEMBERED_RANGES) this.#ranges.clear();
    for (const [key, { id }] of dems) {
      if (!this.#ranges.has(key)) this.#ranges.set(key, this.#field.range(id));
    }
    if (this.#sun) {
      (this.#shade ??= new ShadeMaps(this.#host)).update({
        tiles: this.#tiles,
        targets: distinct(shown.map(({ id }) => id)),
        sun: this.#sun,
        exaggeration: this.exaggeration,
        relief: ASSUMED_RELIEF * this.exaggeration,
        isComplete: !this.source.isLoading && view === this.#drawnView,
      });
    }
    return changed.length > 0;
  }

  /** For a frame that is about to be drawn. It carries each change once. */
  takeFrame(shader: string | undefined): FrameTerrain {
    // Shade that waited for the view to settle needs one more frame to start.
    if (this.#shade && this.#view !== this.#drawnView && !this.source.isLoading) {
      this.#host.onProgress({ urgent: true });
    }
    this.#drawnView = this.#view;
    return {
      field: this.#field,
      shader,
      exaggeration: this.heightScale(),
      changed: this.#changed.splice(0),
      shade: this.#shade?.index ?? NO_SHADE,
      isAwaited: this.#tiles.length === 0 && this.source.isLoading,
      gaps: this.#gaps,
    };
  }

  destroy(): void {
    this.#shade?.destroy();
    this.#shade = undefined;
  }

  #followSun(sun: Sun | undefined): void {
    const last = this.#sun;
    if (!sun) this.destroy();
    const step =
      sun && last && Math.hypot(sun.azimuth - last.azimuth, sun.altitude - last.altitude);
    if (step === undefined || step > SUN_STEP) this.#sun = sun;
  }

  /** Coarse tiles, so that the ground never ends in a cliff, and those that can shade the view. */
  #surroundings(inView: TileId[], minZoom: number): TileId[] {
    const sun = this.#sun;
    const relief = ASSUMED_RELIEF * this.exaggeration;
    const coarsest = Math.min(...inView.map(({ z }) => z));
    const backdropZoom = Math.max((coarsest - 1) & ~1, minZoom);
    const backdrop = inView.map((id) => ancestorTile(id, Math.min(backdropZoom, id.z)));
    const casters = sun ? inView.flatMap((id) => casterTiles(id, sun, relief)) : [];
    return [...backdrop, ...casters].filter(({ z }) => z >= minZoom);
  }

  /** The tile that a low eye must clear, which need not be in view. */
  #underEye(view: View, { tileSize, minZoom, maxZoom }: Tiling): TileId[] {
    const z = clamp(Math.floor(view.camera.zoom + Math.log2(512 / tileSize)), minZoom, maxZoom);
    const [x, y] = view.eyeMercator.map((value) => Math.floor(value * 2 ** z));
    const id = wrapTile({ z, x, y: clamp(y, 0, 2 ** z - 1) });
    return view.eyeHeight < this.#knownRange(id)[1] + view.distance / 8 ? [id] : [];
  }

  #knownRange(id: TileId): Range {
    let range: Readonly<Range> | undefined;
    for (let z = id.z; z >= 0 && !range; z--)
      range = this.#ranges.get(tileKey(ancestorTile(id, z)));
    const [min, max] = range ?? ANY_HEIGHT;
    return [min * this.heightScale(), max * this.heightScale()];
  }
}
