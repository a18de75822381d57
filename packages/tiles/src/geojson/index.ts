export type { Block, Box } from './block.ts';
export type { ClusterTree } from './cluster-points.ts';
export type { Clusters } from './clusters.ts';
export type { EditableData, GeoJSONFeatureDiff, GeoJSONSourceDiff } from './editable-data.ts';
export type { GeoJsonIndex, GeoJsonOptions } from './geojson-index.ts';
export type { Packer } from './packer.ts';

export type GeoJsonTools = typeof import('./geojson.ts');

/** Loads the code that packs, edits, clusters and cuts GeoJSON. */
export function loadGeoJsonTools(): Promise<GeoJsonTools> {
  return import('./geojson.ts');
}
