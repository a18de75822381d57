import type { Sun } from '@alpenglow/lighting';
import type { TileId } from '@alpenglow/projection';
import type { Environment } from '@alpenglow/style';
import { lowestSuns, positionOf, siteOf, tileSteps } from '@alpenglow/sunlight';
import type { HoursMap, Period, Place, Site, Sunlight } from '@alpenglow/sunlight';
import type { Host } from '../host.ts';
import type { Scene } from '../scene/scene.ts';
import type { StyleDocument } from '../scene/style-document.ts';
import type { Question } from '../worker/sunlight.ts';
import type { TaskWorker } from '../workers/task-worker.ts';
import { Casters, type Detail, type Need } from './casters.ts';
import { Lanes } from './lanes.ts';
import { Pieces } from './pieces.ts';
import { periodsQuestion, sunlightQuestion } from './questions.ts';
import type { SunPeriodsOptions, SunlightOptions } from './questions.ts';

interface MapParts {
  scene: Scene;
  host: Host;
  document: StyleDocument;
  removal: AbortSignal;
}

interface Asked extends PromiseWithResolvers<Sunlight> {
  place: Place;
  sun: Sun;
}

/** A DEM pixel of about a metre. */
const FULL_DETAIL: Detail = { terrainZoom: 16, hasBuildings: true };
/** Points in one tile of this zoom share a question. */
const BATCH_ZOOM = 11;
/** In a coarser tile, a house is a pixel or two. */
const FIRST_TOWN_ZOOM = 14;
const POLL_MS = 15;

function pointAt(place: Place): Site {
  const [x, y] = positionOf(place);
  return { x, y, width: 0 };
}

/** Loads what a question about the sun needs, and has a worker answer it. */
export class Answers {
  readonly #map: MapParts;
  readonly #worker: TaskWorker;
  readonly #owner: number;
  readonly #pieces: Pieces;
  /** Bounds what is loaded at once, however many places are asked about. */
  readonly #lanes = new Lanes(6);
  readonly #pending = new Set<(reason: unknown) => void>();
  #asked: Asked[] = [];

  constructor(map: MapParts) {
    const { host, removal } = map;
    this.#map = map;
    this.#worker = host.pool.workers[0];
    this.#owner = host.pool.newOwner();
    this.#pieces = new Pieces(this.#worker, this.#owner);
    removal.addEventListener('abort', () => {
      for (const reject of this.#pending) reject(removal.reason);
      this.#worker.tell('sunlight', { owner: this.#owner, release: true });
    });
  }

  /** Changes whenever the style's terrain or buildings do. */
  get key(): string {
    return new Casters(this.#map.scene).key;
  }

  /** Questions that are asked together are answered together. */
  sunlight(at: Place, options: SunlightOptions, environment: Environment): Promise<Sunlight> {
    const asked = {
      ...sunlightQuestion(at, options, environment),
      ...Promise.withResolvers<Sunlight>(),
    };
    if (this.#asked.push(asked) === 1) queueMicrotask(() => this.#answerAsked());
    return asked.promise;
  }

  periods(at: Place, options: SunPeriodsOptions): Promise<Period[]> {
    const { place, range } = periodsQuestion(at, options);
    const needs = [{ site: pointAt(place), suns: lowestSuns(place, range) }];
    return this.#ask(needs, FULL_DETAIL, () => ({ kind: 'periods', place, range }));
  }

  hours(id: TileId, day: number): Promise<HoursMap> {
    const needs = [{ site: siteOf(id), suns: tileSteps(id, day) }];
    const detail = { terrainZoom: id.z, hasBuildings: id.z >= FIRST_TOWN_ZOOM };
    return this.#ask(needs, detail, (casters) => {
      return { kind: 'hours', id, day, isFinest: casters.isFinest(id.z) };
    });
  }

  async styleLoaded(): Promise<void> {
    await this.#until(() => this.#map.document.status !== 'loading');
  }

  #answerAsked(): void {
    const cellOf = ({ place }: Asked): string =>
      positionOf(place)
        .map((at) => Math.floor(at * 2 ** BATCH_ZOOM))
        .join();
    for (const batch of Map.groupBy(this.#asked.splice(0), cellOf).values()) {
      const points = batch.map(({ place, sun }) => ({ place, sun }));
      // Nothing need be loaded to tell that it is night.
      const needs = points
        .filter(({ sun }) => sun.altitude > -6)
        .map(({ place, sun }) => ({ site: pointAt(place), suns: [sun] }));
      this.#ask<Sunlight[]>(needs, FULL_DETAIL, () => ({ kind: 'sunlight', points })).then(
        (answers) => batch.forEach(({ resolve }, index) => resolve(answers[index])),
        (error) => batch.forEach(({ reject }) => reject(error)),
      );
    }
  }

  /** Rejects as soon as the map is removed, whatever it is waiting for. */
  #ask<Answer>(
    needs: Need[],
    detail: Detail,
    question: (casters: Casters) => Question,
  ): Promise<Answer> {
    const { promise, resolve, reject } = Promise.withResolvers<Answer>();
    const { removal } = this.#map;
    const answer = async (): Promise<unknown> => {
      const casters = await this.#openCasters();
      return this.#pieces.using(async (hold) => {
        const pieces = await casters.gather(needs, detail, hold, removal);
        const ask = { ...question(casters), pieces, exaggeration: casters.exaggeration };
        return this.#worker.run('sunlight', { owner: this.#owner, ask }, removal);
      });
    };
    this.#pending.add(reject);
    void (this.#lanes.run(answer) as Promise<Answer>)
      .then(resolve, reject)
      .finally(() => this.#pending.delete(reject));
    return promise;
  }

  async #openCasters(): Promise<Casters> {
    const { scene, document } = this.#map;
    let casters!: Casters;
    await this.#until(() => {
      casters = new Casters(scene);
      return document.status !== 'loading' && !casters.sources.some(({ isOpening }) => isOpening);
    });
    if (document.status === 'failed') throw new Error('The style did not load.');
    const broken = casters.sources.find(({ tiling }) => !tiling);
    if (broken) throw new Error(`Source "${broken.id}" did not load.`);
    return casters;
  }

  /** By a timer, since a hidden page draws no frames and so fires few events. */
  async #until(isReady: () => boolean): Promise<void> {
    const { removal } = this.#map;
    while (!removal.aborted && !isReady()) await new Promise((wake) => setTimeout(wake, POLL_MS));
    removal.throwIfAborted();
  }
}
