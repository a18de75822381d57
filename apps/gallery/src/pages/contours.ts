import type { Stage } from '../site/stage.ts';

export default function contours({ map, ui }: Stage): void {
  const traced = { source: 'dem', 'source-layer': 'contours' };
  const isMajor = ['==', ['get', 'level'], 1] as ['==', ['get', string], number];
  const below = map
    .getStyle()!
    .layers.find((layer) => 'source-layer' in layer && layer['source-layer'] === 'waterway')?.id;

  map.addLayer(
    { id: 'paper', type: 'background', paint: { 'background-color': '#fbf6e4' } },
    below,
  );
  map.addLayer(
    {
      ...traced,
      id: 'contour',
      type: 'line',
      paint: {
        'line-color': '#8a4f1d',
        'line-width': ['case', isMajor, 1.4, 0.7],
        'line-opacity': ['case', isMajor, 0.95, 0.7],
      },
    },
    below,
  );
  map.addLayer({
    ...traced,
    id: 'contour-height',
    type: 'symbol',
    filter: isMajor,
    layout: {
      'symbol-placement': 'line',
      'text-field': ['to-string', ['get', 'ele']],
      'text-font': ['Noto Sans Bold'],
      'text-size': 11,
    },
    paint: { 'text-color': '#4a2d10', 'text-halo-color': '#fbf6e4', 'text-halo-width': 1.2 },
  });

  const INTERVALS = {
    '10 m': { interval: 10 },
    '20 m': { interval: 20 },
    '40 ft': { interval: 40, unit: 'ft' },
  };
  ui.choice('Interval', INTERVALS, (contours) => {
    const style = map.getStyle()!;
    Object.assign(style.sources.dem, { contours });
    map.setStyle(style);
  });
  ui.slider('Paper', { min: 0, max: 1, value: 0.6 }, (opacity) => {
    map.setPaintProperty('paper', 'background-opacity', opacity);
  });
}
