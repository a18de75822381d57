import type { Stage } from '../site/stage.ts';

export default function sky({ map, ui, views, shared }: Stage): void {
  // A wider lens, and a drag that turns about the eye and may look up.
  map.setVerticalFieldOfView(50);
  map.freeRoam.enable({ position: views.lake.center, eyeHeight: 1000 });
  map.jumpTo(shared ?? { bearing: -95, pitch: 93 });

  ui.choice('Sky', { Atmosphere: 'atmosphere', Gradient: 'gradient' } as const, (type) => {
    map.setEnvironment({ sky: { type } });
  });
  ui.slider('Fog up to', { min: 0, max: 1600, step: 50, value: 1100, unit: ' m' }, (top) => {
    map.setEnvironment({ fog: { verticalRange: top ? [top - 300, top] : null } });
  });
  ui.slider('Sight', { min: 0.3, max: 12, step: 0.1, value: 0.9 }, (far) => {
    // In distances from the camera to the map's centre.
    map.setEnvironment({ fog: { color: 'white', range: [0, far] } });
  });
  ui.toggle('Moon', true, (isOn) =>
    isOn ? map.addSkyObject({ id: 'moon', type: 'moon' }) : map.removeSkyObject('moon'),
  );
  ui.toggle('Path of the sun', true, (isOn) =>
    isOn ? map.addSkyObject({ id: 'path', type: 'sun-path' }) : map.removeSkyObject('path'),
  );
}
