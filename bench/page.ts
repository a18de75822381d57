import { CASES } from './cases.ts';
import { Stage } from './stage.ts';

/** Plays one case on the engine at a URL. */
export async function play(engineUrl: string, name: string): Promise<Record<string, number>> {
  const stage = new Stage(await import(engineUrl));
  const figures = await CASES[name](stage);
  if (stage.errors.length > 0) throw new Error(stage.errors[0]);
  return figures;
}
