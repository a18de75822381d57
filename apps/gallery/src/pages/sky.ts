import type { Stage } from '../site/stage.ts';

export default function sky({ map, ui, views, isShared }: Stage): void {
  // A wider lens, and a drag that turns about the eye and may look up.
  map.setVerticalFieldOfView(50);
  map.freeRoam.enable({ position: views.lake.center, eyeHeight: 1000 });
  if (!isShared) map.jumpTo({ bearing: -95, pitch: 93 });

  ui.choice('Sky', { Atmosphere: 'atmosphere', Gradient: 'gradient' } as const, (type) => {
    map.setEnvironment({ sky: { type } });
  });
  ui.slider('Clarity', { min: 3, max: 40, step: 1, value: 24 }, (far) => {
    map.setEnvironment({ fog: { range: [far / 20, far] } });
  });
  ui.slider('Fog up to', { min: 0, max: 2000, step: 50, value: 1100, unit: ' m' }, (top) => {
    map.setEnvironment({ fog: { verticalRange: top ? [top - 250, top] : null } });
  });
  ui.toggle('Moon', true, (isOn) =>
    isOn ? map.addSkyObject({ id: 'moon', type: 'moon' }) : map.removeSkyObject('moon'),
  );
  ui.toggle('Path of the sun', true, (isOn) =>
    isOn ? map.addSkyObject({ id: 'path', type: 'sun-path' }) : map.removeSkyObject('path'),
  );
}
