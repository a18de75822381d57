import { Map, NavigationControl, SunControl } from '@alpenglow/map';
import { CAMERAS } from '@alpenglow/synthetic-world/cameras';
import type { Catalogue } from './catalogue.ts';
import { byId } from './dom.ts';
import { fetchJson } from './load-style.ts';
import { clearMessages, showMessage } from './messages.ts';
import { SceneControl } from './scene-control.ts';
import { listScenes } from './scenes.ts';

/** A low sun then shines down the synthetic valley, and the shade has reached the town. */
const OPENING_DATE = `${new Date().getFullYear()}-09-24T16:20Z`;

byId('dismiss').addEventListener('click', clearMessages);
try {
  const map = new Map({
    container: 'map',
    attributionControl: { compact: false },
    canvasContextAttributes: { antialias: true },
    ...CAMERAS.valley,
  });
  map.on('error', ({ error }) => showMessage(error.message));
  // For trying the API from the browser's console.
  Object.assign(window, { map });
  map.addControl(new NavigationControl({ visualizePitch: true }), 'top-left');
  map.addControl(new SunControl({ date: OPENING_DATE }));
  const catalogue = await fetchJson<Catalogue>(`${location.origin}/catalogue.json`);
  new SceneControl(map, listScenes(location.origin, catalogue));
} catch (error) {
  byId('loading').hidden = true;
  showMessage((error as Error).message);
}
