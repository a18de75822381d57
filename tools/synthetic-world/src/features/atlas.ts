import type { Feature, Geometry } from 'geojson';
import { type Point, toLngLat } from '../frame.ts';

export type Properties = Record<string, string | number | undefined>;

/** The first zoom at which a feature is in the tiles, and its OpenMapTiles attributes. */
type Tags = { minZoom: number } & Properties;

export interface Entry {
  layer: string;
  minZoom: number;
  feature: Feature;
}

/** Collects the world's features as GeoJSON. */
export class Atlas {
  readonly entries: Entry[] = [];

  point(layer: string, point: Point, tags: Tags): void {
    this.#add(layer, { type: 'Point', coordinates: toLngLat(point) }, tags);
  }

  line(layer: string, line: Point[], tags: Tags): void {
    this.#add(layer, { type: 'LineString', coordinates: line.map(toLngLat) }, tags);
  }

  /** An outline, then any holes. */
  polygon(layer: string, rings: Point[][], tags: Tags): void {
    const coordinates = rings.map((ring) => [...ring, ring[0]].map(toLngLat));
    this.#add(layer, { type: 'Polygon', coordinates }, tags);
  }

  #add(layer: string, geometry: Geometry, { minZoom, ...tags }: Tags): void {
    // Styles for this schema read a name from any of these.
    const names = { name_en: tags.name, 'name:latin': tags.name };
    const stated = Object.entries({ ...tags, ...names }).filter(([, value]) => value !== undefined);
    const properties = Object.fromEntries(stated);
    this.entries.push({ layer, minZoom, feature: { type: 'Feature', geometry, properties } });
  }
}
