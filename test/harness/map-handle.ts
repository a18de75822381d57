import type * as Alpenglow from '@alpenglow/map';
import type { JSHandle, Page } from 'playwright-core';
import { Picture } from './picture.ts';

declare global {
  /** The engine's exports, in the page. */
  var alpenglow: typeof Alpenglow;
}

export interface OpenOptions extends Omit<Alpenglow.MapOptions, 'container'> {
  /** In pixels; 256 × 256 by default. */
  size?: [width: number, height: number];
  /** Draws with maplibre-gl, to compare with. */
  engine?: 'alpenglow' | 'maplibre';
}

type TestMap = Alpenglow.Map & { errors: string[]; events: string[]; isIdle: boolean };

const MODULES = { alpenglow: '/alpenglow/alpenglow.js', maplibre: '/maplibre/maplibre-gl.mjs' };

/** Makes an engine's exports a global of the page, under its name. */
export async function loadEngine(page: Page, engine: keyof typeof MODULES): Promise<void> {
  await page.evaluate(`import('${MODULES[engine]}').then((m) => void (window.${engine} = m))`);
}

/** A map in the page, seen from the test. */
export class MapHandle {
  readonly #map: JSHandle<TestMap>;

  constructor(map: JSHandle<TestMap>) {
    this.#map = map;
  }

  /** Adds a map at the top left of the page. */
  static async create(page: Page, options: OpenOptions): Promise<MapHandle> {
    const { engine = 'alpenglow', size = [256, 256], ...rest } = options;
    await loadEngine(page, engine);
    const map = await page.evaluateHandle((json) => {
      const { engine, size, rest } = JSON.parse(json);
      const container = document.body.appendChild(document.createElement('div'));
      container.style.cssText = `position:fixed;width:${size[0]}px;height:${size[1]}px`;
      const map = new globalThis[engine as 'alpenglow'].Map({
        container,
        maxPitch: 85,
        attributionControl: false,
        fadeDuration: 0,
        canvasContextAttributes: { preserveDrawingBuffer: true },
        ...rest,
      }) as TestMap;
      Object.assign(map, { errors: [], events: [], isIdle: false });
      map.on('error', ({ error }) => map.errors.push(error.message));
      map.on('idle', () => (map.isIdle = true));
      for (const type of ['style.load', 'load', 'idle', 'render', 'remove'] as const) {
        map.on(type, () => map.events.push(type));
      }
      return map;
    }, JSON.stringify({ engine, size, rest }));
    return new MapHandle(map);
  }

  /** Runs a function in the page. It sees the map and `argument`, and no variable of the test. */
  run<Result, Argument>(
    action: (map: TestMap, argument: Argument) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<Result> {
    return this.#map.evaluate(action as never, argument);
  }

  /** Calls a method, and gives its result as JSON has it. */
  call(method: keyof Alpenglow.Map, ...args: unknown[]) {
    return this.run(
      async (map, call) => {
        const result = await Reflect.apply(map[call.method] as () => unknown, map, call.args);
        return result === map ? undefined : JSON.parse(JSON.stringify(result ?? null));
      },
      { method, args },
    );
  }

  /** Waits for the first `idle`, without prompting a frame. */
  async firstIdle(): Promise<this> {
    await this.run((map) => map.isIdle || new Promise((done) => map.once('idle', () => done(0))));
    return this;
  }

  /** Waits until the picture is final, and gives it. */
  async picture(): Promise<Picture> {
    const url = await this.run(async (map) => {
      await new Promise((done) => {
        map.once('idle', done);
        map.triggerRepaint();
      });
      return map.getCanvas().toDataURL();
    });
    return new Picture(Buffer.from(url.split(',')[1], 'base64'));
  }

  /** The messages of the `error` events so far. */
  errors(): Promise<string[]> {
    return this.run((map) => map.errors);
  }

  async project(lngLat: [number, number]): Promise<[x: number, y: number]> {
    const { x, y } = await this.call('project', lngLat);
    return [x, y];
  }
}
