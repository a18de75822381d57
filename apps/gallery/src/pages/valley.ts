import type { Stage } from '../site/stage.ts';

// The gallery has made the map as MapLibre would, with one addition:
//
//   map.setEnvironment({ sun: { date } });
//   map.addControl(new SunControl());
export default function valley({ map, ui, views }: Stage): void {
  ui.buttons({
    Valley: () => map.flyTo(views.valley),
    Town: () => map.flyTo(views.street),
    Lake: () => map.flyTo(views.lake),
    Peaks: () => map.flyTo(views.range),
  });
}
