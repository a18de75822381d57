/** What both engines' maps offer. */
interface Engine<Camera> {
  jumpTo(camera: Camera): unknown;
  redraw(): unknown;
  triggerRepaint(): void;
  once(type: 'idle', listener: () => void): unknown;
  getCanvas(): HTMLCanvasElement;
}

/** The means of a frame. Times are in milliseconds. */
export interface Measurement {
  frame: number;
  script: number;
  draws: number;
}

/** Stops along the path at which its tiles are loaded beforehand. */
const STOPS = 6;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Flies `path`, from 0 to 1, once its tiles are at hand. Leaves the map at the start, at rest. */
export async function measure<Camera>(
  map: Engine<NoInfer<Camera>>,
  path: (share: number) => Camera,
  frames: number,
  report: (stage: string) => void,
): Promise<Measurement> {
  const restAt = (share: number): Promise<void> =>
    new Promise((resolve) => {
      map.jumpTo(path(share));
      map.once('idle', () => resolve());
      map.triggerRepaint();
    });
  report('loading the path');
  for (let stop = STOPS; stop >= 0; stop--) await restAt(stop / STOPS);

  report('flying');
  const gl = map.getCanvas().getContext('webgl2')!;
  const pixel = new Uint8Array(4);
  const sum: Measurement = { frame: 0, script: 0, draws: 0 };
  const stopCounting = countDraws(gl, () => sum.draws++);
  let turn = nextFrame();
  for (let frame = 1; frame <= frames; frame++) {
    await turn;
    if (gl.isContextLost()) throw new DOMException('The map has gone.', 'AbortError');
    // Asked for first, it comes before the map's own next frame, which `redraw` then replaces.
    turn = nextFrame();
    const start = performance.now();
    map.jumpTo(path(frame / frames));
    map.redraw();
    sum.script += performance.now() - start;
    // Reading a pixel waits for the GPU, and takes the display's rate out of the time.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    sum.frame += performance.now() - start;
  }
  stopCounting();
  await restAt(0);
  return { frame: sum.frame / frames, script: sum.script / frames, draws: sum.draws / frames };
}

/** Calls `count` for each draw call, until the function that it returns is called. */
function countDraws(gl: WebGL2RenderingContext, count: () => void): () => void {
  const undo: (() => void)[] = [];
  for (const owner of [gl, gl.getExtension('WEBGL_multi_draw') ?? {}]) {
    const methods = owner as Record<string, (...values: unknown[]) => void>;
    for (const name in methods) {
      if (!/^(draw|multiDraw)(Arrays|Elements|RangeElements)/.test(name)) continue;
      const draw = methods[name];
      methods[name] = (...values) => {
        count();
        draw.apply(owner, values);
      };
      undo.push(() => (methods[name] = draw));
    }
  }
  return () => undo.forEach((each) => each());
}
