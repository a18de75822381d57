import { CASES } from './cases.ts';
import { Stage } from './stage.ts';

/** Plays one case on the engine at a URL. */
export async function play(engineUrl: string, name: string): Promise<Record<string, number>> {
  // A new browser takes over a second to start its GPU process, which is no engine's doing.
  const gl = document.createElement('canvas').getContext('webgl2')!;
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const stage = new Stage(await import(engineUrl));
  const figures = await CASES[name](stage);
  if (stage.errors.length > 0) throw new Error(stage.errors[0]);
  return figures;
}
