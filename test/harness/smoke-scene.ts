import { CAMERAS, createWorld, valleyStyle, worldHandler } from '@alpenglow/synthetic-world';
import type { OpenOptions } from './map-handle.ts';
import { around, geojson, png } from './shapes.ts';
import type { Site } from './site.ts';

const world = worldHandler(createWorld());

/** The lit town on a sphere with terrain, and one layer of every other kind over it. */
export function smokeScene(site: Site): OpenOptions {
  const base = site.mount('world', world);
  const style = valleyStyle({ vector: `${base}/vector.json`, dem: `${base}/dem.json` });
  const { point, line, box } = around(CAMERAS.town.center);
  const shapes = [
    point([0, 0]),
    line([
      [-90, -40],
      [90, -60],
    ]),
    box([-60, 20, 60, 90]),
  ];
  const tint = png(() => [255, 0, 255, 20]);
  const own = { source: 'own' };
  Object.assign(style.sources, {
    own: { ...geojson(...shapes), lineMetrics: true },
    tint: { type: 'raster', tiles: site.tiles('tint', () => tint) },
  });
  const ramp = (input: string, end: number) => [
    'interpolate',
    ['linear'],
    [input],
    0,
    '#00f2',
    end,
    '#f008',
  ];
  const layers = [
    { type: 'hillshade', source: 'dem' },
    {
      type: 'color-relief',
      source: 'dem',
      paint: { 'color-relief-color': ramp('elevation', 9e3) },
    },
    { type: 'raster', source: 'tint' },
    { type: 'heatmap', ...own },
    { type: 'fill', ...own, paint: { 'fill-color': '#0f0', 'fill-layer-opacity': 0.5 } },
    { type: 'line', ...own, paint: { 'line-width': 6, 'line-gradient': ramp('line-progress', 1) } },
    { type: 'circle', ...own },
  ];
  style.layers.push(...layers.map((layer) => ({ id: `own ${layer.type}`, ...layer }) as never));
  return {
    ...CAMERAS.town,
    style: { ...style, projection: { type: 'vertical-perspective' } },
    environment: { sun: { date: '2026-09-21T14:00Z' } },
    size: [320, 200],
  };
}
