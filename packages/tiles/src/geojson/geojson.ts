// Loaded lazily, so that only the maps that have GeoJSON download it.
export { clusterPoints } from './cluster-points.ts';
export { EditableData } from './editable-data.ts';
export { GeoJsonIndex } from './geojson-index.ts';
export { Packer, featuresIn } from './packer.ts';
