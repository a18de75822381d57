import type { Renderer } from '@alpenglow/renderer';

export interface PassStats {
  draws: number;
  triangles: number;
  /** In milliseconds. */
  cpuTime: number;
  /** In milliseconds. Null where the browser has no GPU timer, or it was disturbed. */
  gpuTime: number | null;
}

/** The sums over a frame's passes, which it lists in the order in which they first ran. */
export interface FrameStats extends PassStats {
  /** Held in buffers and textures. */
  bytes: number;
  passes: Record<string, PassStats>;
}

interface TimerExtension {
  TIME_ELAPSED_EXT: number;
  GPU_DISJOINT_EXT: number;
}

type Counter = (args: never[]) => number;

/** In milliseconds. */
const POLL = 8;
const PATIENCE = 5000;

const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);

/** The vertices that each call sends, from its arguments. */
const COUNTERS: Record<string, Counter> = {
  drawArrays: (args) => args[2],
  drawElements: (args) => args[1],
  drawArraysInstanced: (args) => args[2] * args[3],
  drawElementsInstanced: (args) => args[1] * args[4],
  multiDrawElementsWEBGL: (args) =>
    sum(Array.from<number>(args[1]).slice(args[2], args[2] + args[6])),
};

/** Draws a frame now, and tells what it took once the GPU has. Other frames pay nothing for this. */
export async function measureFrame(renderer: Renderer, draw: () => void): Promise<FrameStats> {
  const { gl, multiDraw } = renderer.gpu;
  const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
  const passes: Record<string, PassStats> = {};
  const queries: [PassStats, WebGLQuery][] = [];
  let current: { pass: PassStats; start: number } | undefined;

  const endPass = (): void => {
    if (!current) return;
    current.pass.cpuTime += performance.now() - current.start;
    if (timer) gl.endQuery(timer.TIME_ELAPSED_EXT);
  };
  renderer.onPass = (name) => {
    endPass();
    const pass = (passes[name] ??= { draws: 0, triangles: 0, cpuTime: 0, gpuTime: null });
    if (timer) {
      queries.push([pass, gl.createQuery()]);
      gl.beginQuery(timer.TIME_ELAPSED_EXT, queries.at(-1)![1]);
    }
    current = { pass, start: performance.now() };
  };
  const restore = spyOnDraws([gl, multiDraw], (mode, vertices) => {
    current!.pass.draws++;
    current!.pass.triangles += mode === gl.TRIANGLES ? vertices / 3 : Math.max(0, vertices - 2);
  });
  try {
    renderer.onPass('prepare');
    draw();
  } finally {
    endPass();
    restore();
    renderer.onPass = undefined;
  }

  const { bytes } = renderer.gpu;
  const isReady = (): boolean =>
    queries.every(([, query]) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
  for (let waited = 0; !isReady() && !gl.isContextLost() && waited < PATIENCE; waited += POLL) {
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
  const isTimed = timer && isReady() && !gl.getParameter(timer.GPU_DISJOINT_EXT);
  for (const [pass, query] of queries) {
    if (isTimed)
      pass.gpuTime = (pass.gpuTime ?? 0) + gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6;
    gl.deleteQuery(query);
  }
  const total = (key: keyof PassStats): number =>
    sum(Object.values(passes).map((pass) => pass[key] ?? 0));
  const gpuTime = isTimed ? total('gpuTime') : null;
  return {
    draws: total('draws'),
    triangles: total('triangles'),
    cpuTime: total('cpuTime'),
    gpuTime,
    bytes,
    passes,
  };
}

/** Gives the function that takes the spies away. */
function spyOnDraws(
  owners: (object | null)[],
  onDraw: (mode: number, vertices: number) => void,
): () => void {
  const undo: (() => void)[] = [];
  for (const owner of owners as (Record<string, (...args: never[]) => void> | null)[]) {
    for (const [name, count] of Object.entries(COUNTERS)) {
      const original = owner?.[name];
      if (!original) continue;
      undo.push(
        Object.hasOwn(owner, name) ? () => (owner[name] = original) : () => delete owner[name],
      );
      owner[name] = (...args) => {
        onDraw(args[0], count(args));
        original.apply(owner, args);
      };
    }
  }
  return () => undo.forEach((each) => each());
}
