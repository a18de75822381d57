import type { SkyObjects } from './sky-objects.ts';

export type { SkyObjectHit } from './pick-shape.ts';
export type { SkyObject } from './sky-object.ts';

/** Few maps have any, so their code is in a chunk of its own. */
export async function loadSkyObjects(): Promise<SkyObjects> {
  return new (await import('./sky-objects.ts')).SkyObjects();
}
