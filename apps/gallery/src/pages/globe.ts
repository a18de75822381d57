import { addEarth } from '../parts/earth.ts';
import type { Stage } from '../site/stage.ts';

export default async function globe({ map, ui, views, shared }: Stage): Promise<void> {
  // The whole earth fits the map, with the evening on its right.
  const { clientWidth, clientHeight } = map.getContainer();
  const zoom = Math.log2(Math.min(clientWidth, clientHeight) / 190);
  const [lng] = views.street.center;
  const orbit = { center: { lng: lng - 35, lat: 28 }, zoom, pitch: 0, bearing: 0 };

  ui.buttons({
    'Fly to the street': () => map.flyTo({ ...views.street, duration: 16_000 }),
    'Back to orbit': () => map.flyTo({ ...orbit, duration: 8000 }),
  });
  ui.choice('Projection', { Sphere: 'vertical-perspective', Plane: 'mercator' }, (type) => {
    map.setProjection({ type });
  });
  if (!shared) map.jumpTo(orbit);
  await addEarth(map);
}
