// What a case does with an engine, through the API that both engines share.
import type * as Engine from '@alpenglow/map';

export type Map = Engine.Map;

/** In milliseconds: the median of some runs of `action`, each given its number. */
export async function median(runs: number, action: (run: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await action(run);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

/** Waits until the picture is final and the GPU has drawn it. */
export async function settle(map: Map): Promise<void> {
  await map.once('idle');
  const gl = map.getCanvas().getContext('webgl2')!;
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

export const fetchJson = async <T>(path: string): Promise<T> => (await fetch(`/data/${path}`)).json() as T;

/** Gives milliseconds by name. */
export type Case = (stage: Stage) => Promise<Record<string, number>>;

export class Stage {
  readonly errors: string[] = [];
  readonly engine: typeof Engine;

  constructor(engine: typeof Engine) {
    this.engine = engine;
  }

  /** An idle map with no fades, so that only work is timed. */
  async open(style: Engine.StyleSpecification, own: Partial<Engine.MapOptions>): Promise<Map> {
    const options = { container: 'map', pixelRatio: 1, fadeDuration: 0, attributionControl: false as const };
    const map = new this.engine.Map({ ...options, ...own, style: withoutTransitions(style) });
    map.on('error', ({ error }) => this.errors.push(error.message));
    await settle(map);
    return map;
  }
}

export function withoutTransitions(style: Engine.StyleSpecification): Engine.StyleSpecification {
  return { ...style, transition: { duration: 0, delay: 0 } };
}
