import { Map } from '@alpenglow/map';
import { CAMERAS } from '@alpenglow/synthetic-world/cameras';
import type { Catalogue } from './catalogue.ts';
import { byId } from './dom.ts';
import { fetchJson } from './load-style.ts';
import { clearMessages, showMessage } from './messages.ts';
import { SceneControl } from './scene-control.ts';
import { listScenes } from './scenes.ts';
import { TimeControl } from './time-control.ts';

/** A low sun then shines down the synthetic valley, and the shade has reached the town. */
const OPENING_TIME = { day: `${new Date().getFullYear()}-09-24`, minutes: 17 * 60 + 10 };

byId('dismiss').addEventListener('click', clearMessages);
try {
  const map = new Map({
    container: 'map',
    canvasContextAttributes: { antialias: true },
    ...CAMERAS.valley,
  });
  map.on('error', ({ error }) => showMessage(error.message));
  // For trying the API from the browser's console.
  Object.assign(window, { map });
  const clock = new TimeControl(map, OPENING_TIME);
  const catalogue = await fetchJson<Catalogue>(`${location.origin}/catalogue.json`);
  new SceneControl(map, clock, listScenes(location.origin, catalogue));
} catch (error) {
  byId('loading').hidden = true;
  showMessage((error as Error).message);
}
