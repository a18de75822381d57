import type { LayerSpecification, Map } from '@alpenglow/map';
import type { FeatureCollection, MultiPolygon, Polygon } from 'geojson';
import { feature } from 'topojson-client';
import countriesUrl from 'world-atlas/countries-50m.json?url';
import { fetchJson } from '../data/load-style.ts';
import { WORLD } from '../world/protocol.ts';
import { flattenRing } from './flatten-ring.ts';

type Topology = Parameters<typeof feature>[0];

/** The earth fades into the valley style's own ground before this zoom. */
const LAST_ZOOM = 9;
const FADE = ['interpolate', ['linear'], ['zoom'], 7, 1, LAST_ZOOM, 0];
const IS_ICE = ['in', ['get', 'name'], ['literal', ['Greenland', 'Antarctica']]];

/** Puts Natural Earth's countries around the synthetic valley. Other data has its own earth. */
export async function addEarth(map: Map): Promise<void> {
  const { sources, layers } = map.getStyle()!;
  if ((sources.openmaptiles as { url?: string }).url !== WORLD.vector) return;
  const topology = await fetchJson<Topology>(new URL(countriesUrl, location.href).href);
  const data = feature(topology, topology.objects.countries) as FeatureCollection<
    Polygon | MultiPolygon
  >;
  for (const { geometry } of data.features) {
    const polygons = geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates;
    for (const rings of polygons) rings.splice(0, Infinity, ...rings.map(flattenRing));
  }
  const attribution = '<a href="https://www.naturalearthdata.com/">Natural Earth</a>';
  map.addSource('earth', { type: 'geojson', data, attribution });

  const meadow = map.getPaintProperty(layers[0].id, 'background-color');
  const add = (id: string, type: string, paint: object): void => {
    const source = type === 'background' ? {} : { source: 'earth' };
    // A GeoJSON layer glows by default, and these must follow the sun.
    const lit = { ...paint, [`${type}-emissive-strength`]: 0 };
    map.addLayer(
      { id, type, ...source, maxzoom: LAST_ZOOM, paint: lit } as LayerSpecification,
      layers[1].id,
    );
  };
  add('sea', 'background', { 'background-color': '#3577b0', 'background-opacity': FADE });
  add('land', 'fill', { 'fill-color': ['case', IS_ICE, '#f4f7fa', meadow] });
  add('border', 'line', { 'line-color': '#f6f3d9a0', 'line-width': 0.7, 'line-opacity': FADE });
}
