import type { Feature, FeatureCollection, GeoJsonProperties, Geometry } from 'geojson';
import { PNG } from 'pngjs';
import type { Rgba } from './picture.ts';

export type Pair = [number, number];

/** The mean radius, which MapLibre's metres use too. */
const METRES_PER_DEGREE = (6371008.8 * Math.PI) / 180;

export const collection = (features: Feature[]): FeatureCollection => ({
  type: 'FeatureCollection',
  features,
});

export const geojson = (...features: Feature[]) => ({
  type: 'geojson' as const,
  data: collection(features),
});

/** Builds features in units east and north of `center`. A unit is a metre unless given. */
export function around(center: Pair, metresPerUnit = 1) {
  const perNorth = metresPerUnit / METRES_PER_DEGREE;
  const perEast = perNorth / Math.cos((center[1] * Math.PI) / 180);
  const at = (east: number, north: number): Pair => [
    center[0] + east * perEast,
    center[1] + north * perNorth,
  ];
  const feature = (geometry: Geometry, properties: GeoJsonProperties = {}): Feature => ({
    type: 'Feature',
    geometry,
    properties,
  });
  const path = (points: Pair[]) => points.map((point) => at(...point));
  const ring = ([west, south, east, north]: number[]) => [
    at(west, south),
    at(east, south),
    at(east, north),
    at(west, north),
    at(west, south),
  ];
  return {
    center,
    at,
    /** The reverse of `at`. */
    from: (lng: number, lat: number): Pair => [
      (lng - center[0]) / perEast,
      (lat - center[1]) / perNorth,
    ],
    point: (point: Pair, properties?: GeoJsonProperties) =>
      feature({ type: 'Point', coordinates: at(...point) }, properties),
    line: (points: Pair[], properties?: GeoJsonProperties) =>
      feature({ type: 'LineString', coordinates: path(points) }, properties),
    /** Boxes are west, south, east, north. */
    box: (box: number[], properties?: GeoJsonProperties, holes: number[][] = []) =>
      feature({ type: 'Polygon', coordinates: [box, ...holes].map(ring) }, properties),
  };
}

/** The metres that one pixel covers on a map seen from above. */
export const metresPerPixel = (zoom: number, lat: number) =>
  (360 * METRES_PER_DEGREE * Math.cos((lat * Math.PI) / 180)) / (512 * 2 ** zoom);

/** A square PNG. */
export function png(colorAt: (x: number, y: number) => Rgba, size = 64): Buffer {
  const image = new PNG({ width: size, height: size });
  for (let i = 0; i < size * size; i++) {
    image.data.set(colorAt(i % size, Math.floor(i / size)), 4 * i);
  }
  return PNG.sync.write(image);
}
