// Loaded lazily, so that only the maps that use MapLibre Tiles download their decoder.
export { decodeTile } from '@maplibre/mlt';
