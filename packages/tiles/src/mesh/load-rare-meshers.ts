import type { StyleLayer } from '@alpenglow/style';

export type RareMeshers = typeof import('./rare-meshers.ts');

/** Whether a layer's own properties call for them. Raised lines do too. */
export function needsRareMeshers(layer: StyleLayer): boolean {
  return Boolean(layer.stated('line-end-arrow') ?? layer.stated('heatmap-geometry-mode'));
}

/** Loads the code for arrowheads, raised lines, and a heatmap's lines and polygons. */
export function loadRareMeshers(): Promise<RareMeshers> {
  return import('./rare-meshers.ts');
}
