import type { AtmosphereOptions } from '../atmosphere.ts';
import type { FogOptions } from '../options.ts';
import type { CustomShaders } from './custom-shaders.ts';

export function isFogBank({ verticalRange: [low, high] }: FogOptions): boolean {
  return high > low;
}

/** Whether these options ask for more than `Atmosphere` draws alone. */
export function needsCustomShaders({ sky, fog }: Pick<AtmosphereOptions, 'sky' | 'fog'>): boolean {
  return Boolean((sky && sky.shader) || (fog && (fog.shader || isFogBank(fog))));
}

/** Few maps need it, so bundlers put it in a chunk of its own. */
export async function loadCustomShaders(): Promise<typeof CustomShaders> {
  return (await import('./custom-shaders.ts')).CustomShaders;
}
