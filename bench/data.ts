// Seeded inputs, made in the page.
import type { Feature, FeatureCollection, Position } from 'geojson';

export function randomFrom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export const collection = (features: Feature[]): FeatureCollection => ({
  type: 'FeatureCollection',
  features,
});

export function point(id: number, coordinates: Position, value = 0): Feature {
  const properties = { name: `Place ${id}`, value };
  return { type: 'Feature', id, properties, geometry: { type: 'Point', coordinates } };
}

/** Points over the United States, denser towards the middle. */
export function points(count: number, seed = 1): FeatureCollection {
  const random = randomFrom(seed);
  const bell = (): number => random() + random() - 1;
  const place = (id: number): Feature => point(id, [-97 + 28 * bell(), 38 + 12 * bell()], Math.round(100 * random()));
  return collection(Array.from({ length: count }, (_, id) => place(id)));
}

/** One track that wanders across the United States. */
export function track(vertices: number, seed = 1): FeatureCollection {
  const random = randomFrom(seed);
  let heading = 0;
  let [lng, lat] = [-120, 38];
  const step = 120 / vertices;
  const coordinates = Array.from({ length: vertices }, (): Position => {
    heading = 0.999 * heading + (random() - 0.5) * 0.2 - (lat - 38) * 1e-4;
    return [(lng += step * Math.cos(heading)), (lat += step * Math.sin(heading))];
  });
  return collection([{ type: 'Feature', properties: {}, geometry: { type: 'LineString', coordinates } }]);
}
