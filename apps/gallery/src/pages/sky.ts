import type { Stage } from '../site/stage.ts';

export default function sky({ map, ui }: Stage): void {
  // A wider lens, and a drag that turns about the eye and may look up.
  map.setVerticalFieldOfView(50);
  map.freeRoam.enable();

  ui.choice('Sky', { Atmosphere: 'atmosphere', Gradient: 'gradient' } as const, (type) => {
    map.setEnvironment({ sky: { type } });
  });
  ui.slider('Clarity', { min: 3, max: 40, step: 1, value: 24 }, (far) => {
    map.setEnvironment({ fog: { range: [far / 20, far] } });
  });
  ui.slider('Fog up to', { min: 0, max: 2000, step: 50, value: 0, unit: ' m' }, (top) => {
    map.setEnvironment({ fog: { verticalRange: top ? [top - 200, top] : null } });
  });
  ui.toggle('Moon', true, (isOn) =>
    isOn ? map.addSkyObject({ id: 'moon', type: 'moon' }) : map.removeSkyObject('moon'),
  );
  ui.toggle('Path of the sun', true, (isOn) =>
    isOn ? map.addSkyObject({ id: 'path', type: 'sun-path' }) : map.removeSkyObject('path'),
  );
}
