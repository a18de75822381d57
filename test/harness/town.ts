import type { StyleSpecification } from '@alpenglow/map';
import type { Feature } from 'geojson';
import { styleOf, type Site } from './index.ts';
import { around, metresPerPixel } from './shapes.ts';

/** On the corner of four tiles at every zoom. */
export const TOWN = around([0, 0]);

export interface Town {
  buildings?: Feature[];
  /** Without the `fill-extrusion-` prefix. */
  paint?: Record<string, unknown>;
  layout?: Record<string, unknown>;
  /** The ground's height by metres east and north. */
  ground?: (east: number, north: number) => number;
  maxzoom?: number;
}

const prefixed = (properties: object) =>
  Object.fromEntries(
    Object.entries(properties).map(([name, value]) => [`fill-extrusion-${name}`, value]),
  );

/** Red buildings on white ground, with the `height` and `base` of their features. */
export function townStyle(site: Site, town: Town): StyleSpecification {
  const { buildings = [], ground, maxzoom = 16 } = town;
  const paint = {
    color: '#f00',
    height: ['get', 'height'],
    base: ['coalesce', ['get', 'base'], 0],
    ...town.paint,
  };
  const layer = {
    id: 'buildings',
    type: 'fill-extrusion',
    source: 'town',
    'source-layer': 'buildings',
  } as const;
  const style = styleOf({
    sources: { town: site.vectorSource({ buildings }, maxzoom) },
    layers: [{ ...layer, paint: prefixed(paint), layout: prefixed(town.layout ?? {}) }],
  });
  if (ground) {
    style.sources.dem = site.demSource((lng, lat) => ground(...TOWN.from(lng, lat)), 15);
    style.terrain = { source: 'dem' };
  }
  return style;
}

/**
 * A 256 px map that looks north at the town's origin, and the pixel where it shows a point: metres
 * east and north of the origin, and above the ground there.
 */
export function lookingNorth(zoom: number, pitch: number) {
  const focalLength = 384;
  const distance = focalLength * metresPerPixel(zoom, 0);
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((pitch * Math.PI) / 180));
  const pixel = (east: number, north: number, up = 0): [number, number] => {
    const scale = focalLength / (distance + north * sin - up * cos);
    return [128 + east * scale, 128 - (north * cos + up * sin) * scale];
  };
  return { camera: { center: TOWN.center, zoom, pitch }, pixel };
}
