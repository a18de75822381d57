import type { LayerSpecification } from '@alpenglow/map';
import type { Stage } from '../site/stage.ts';

export default function panorama({ map, ui, views, shared }: Stage): void {
  for (const { id, type } of map.getStyle()!.layers) if (type === 'symbol') map.removeLayer(id);
  map.addLayer({
    id: 'peaks',
    type: 'symbol',
    source: 'openmaptiles',
    'source-layer': 'mountain_peak',
    filter: ['all', ['has', 'name'], ['has', 'ele']],
    layout: {
      'text-field': [
        'format',
        ['get', 'name'],
        {},
        ['concat', '\n', ['get', 'ele'], ' m'],
        { 'font-scale': 0.8 },
      ],
      'text-font': ['Noto Sans Bold'],
      'text-size': 15,
      'symbol-callout-height': 30,
    },
    paint: { 'text-color': '#fff', 'text-halo-color': '#1c2c50e0', 'text-halo-width': 1.2 },
  } as LayerSpecification);

  const position = views.summit.center;
  ui.slider('Height', { min: 2, max: 1000, step: 2, value: 250, unit: ' m' }, (eyeHeight) => {
    map.freeRoam.enable({ mode: 'first-person', position, eyeHeight });
  });
  map.jumpTo(shared ?? { pitch: 86 });
  ui.slider('Lens', { min: 10, max: 60, step: 1, value: 37, unit: '°' }, (degrees) => {
    map.setVerticalFieldOfView(degrees);
  });
  const turn = (degrees: number) =>
    map.easeTo({ bearing: map.getBearing() + degrees, duration: 1200 });
  ui.buttons({ 'Look left': () => turn(-45), 'Look right': () => turn(45) });
}
