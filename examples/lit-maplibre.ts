// MapLibre GL JS itself, lit through the day by Alpenglow's sun and day cycle.
import { DAY_CYCLES, dayCycleLight, groundRadiance, sunPosition } from '@alpenglow/lighting';
import type { Rgb } from '@alpenglow/lighting';
import type { Feature } from 'geojson';
import { Map, setWorkerUrl } from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import { followSlider } from './hour-slider.ts';

const [lng, lat] = [11.39, 47.27];
const GROUND: Rgb = [0.85, 0.9, 0.78];
const css = (color: number[]): string => `rgb(${color.map((part) => 255 * part).join()})`;

const features = Array.from({ length: 144 }, (_, lot): Feature => {
  const [x, y] = [lng + ((lot % 12) - 6) * 8e-4, lat + (Math.floor(lot / 12) - 6) * 6e-4];
  const ring = [0, 1, 3, 2, 0].map((i) => [x + (i & 1) * 5e-4, y + (i >> 1) * 3e-4]);
  const properties = { height: 8 + 70 * Math.sin(lot * lot) ** 8 };
  return { type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [ring] } };
});

setWorkerUrl(workerUrl);
const map = new Map({
  container: 'view',
  center: [lng, lat],
  zoom: 15.5,
  pitch: 60,
  bearing: 30,
  attributionControl: false,
  style: {
    version: 8,
    transition: { duration: 0 },
    sources: { town: { type: 'geojson', data: { type: 'FeatureCollection', features } } },
    layers: [
      { id: 'ground', type: 'background' },
      {
        id: 'town',
        type: 'fill-extrusion',
        source: 'town',
        paint: { 'fill-extrusion-color': '#ddd', 'fill-extrusion-height': ['get', 'height'] },
      },
    ],
  },
});
await map.once('load');

followSlider((date) => {
  const { azimuth, altitude } = sunPosition(date, lng, lat);
  const light = dayCycleLight(DAY_CYCLES.natural, altitude, azimuth <= 180);
  const radiance = groundRadiance(light, altitude);
  map.setPaintProperty('ground', 'background-color', css(GROUND.map((c, i) => c * radiance[i])));
  map.setLight({
    anchor: 'map',
    position: [1.15, azimuth, 90 - Math.max(altitude, 0)],
    color: css(radiance),
  });
});
