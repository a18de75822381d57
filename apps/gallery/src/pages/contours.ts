import type { Stage } from '../site/stage.ts';

export default function contours({ map, ui }: Stage): void {
  const traced = { source: 'dem', 'source-layer': 'contours' };
  const isMajor = ['==', ['get', 'level'], 1] as ['==', ['get', string], number];
  const below = map
    .getStyle()!
    .layers.find((layer) => 'source-layer' in layer && layer['source-layer'] === 'waterway')?.id;

  map.addLayer(
    {
      ...traced,
      id: 'contour',
      type: 'line',
      paint: {
        'line-color': '#5c3a17',
        'line-width': ['case', isMajor, 1.4, 0.7],
        'line-opacity': ['case', isMajor, 0.75, 0.45],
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
    '20 m': { interval: 20 },
    '10 m': { interval: 10 },
    '50 m': { interval: 50 },
    '100 ft': { interval: 100, unit: 'ft' },
  };
  ui.choice('Interval', INTERVALS, (contours) => {
    const style = map.getStyle()!;
    Object.assign(style.sources.dem, { contours });
    map.setStyle(style);
  });
}
