import { openMapLibre } from '../parts/maplibre.ts';
import { measure } from '../parts/measure.ts';
import { resultsTable } from '../parts/results-table.ts';
import type { Stage } from '../site/stage.ts';

export default async function compare({ map, ui, views }: Stage): Promise<void> {
  const peer = openMapLibre(map);
  const { sun } = map.getEnvironment();
  ui.toggle('Sun, shadows and sky in Alpenglow', false, (isOn) => {
    map.setEnvironment({ sun: isOn ? { date: sun!.date } : null });
  });

  // A turn over the valley, closing in on the town.
  const { valley, town } = views;
  const path = (share: number) => {
    const mix = (from: number, to: number) => from + share * (to - from);
    return {
      center: {
        lng: mix(valley.center[0], town.center[0]),
        lat: mix(valley.center[1], town.center[1]),
      },
      zoom: valley.zoom + mix(-1, 1),
      bearing: valley.bearing + mix(0, -70),
      pitch: mix(70, 58),
    };
  };
  for (const each of [map, peer]) each.jumpTo(path(0));

  let frames = 0;
  ui.slider('Frames', { min: 10, max: 300, step: 10, value: 120 }, (count) => (frames = count));
  ui.buttons({
    'Run the comparison': async () => {
      const ours = await measure(map, path, frames, (stage) => say(`Alpenglow: ${stage}`));
      const theirs = await measure(peer, path, frames, (stage) => say(`MapLibre: ${stage}`));
      results.replaceChildren(...resultsTable(ours, theirs));
      say('Means of a frame. Its time lasts until the GPU is done. Less is better.');
    },
  });
  const results = ui.add(document.createElement('table'));
  const say = ui.note();
  await peer.once('load');
}
