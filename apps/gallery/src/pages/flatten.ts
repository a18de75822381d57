import type { Stage } from '../site/stage.ts';

export default function flatten({ map, ui, views }: Stage): void {
  const say = ui.note();
  const report = () =>
    say(map.isFlattened() ? 'The ground is a plane.' : 'The ground is in relief.');
  map.on('flatten', report);
  report();

  ui.choice('Ground', { Automatic: undefined, '2D': true, '3D': false }, (isFlat) => {
    // Automatic flattens the ground whenever its relief would not show.
    map.setAutoFlatten(isFlat === undefined);
    if (isFlat !== undefined) map.setFlattened(isFlat, { duration: 900 });
  });
  ui.buttons({
    'From above': () => map.easeTo({ pitch: 0, bearing: 0, duration: 1500 }),
    Tilted: () => map.easeTo({ ...views.range, duration: 1500 }),
  });
}
