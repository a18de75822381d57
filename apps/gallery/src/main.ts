import { addProtocol } from '@alpenglow/map';
import type { Catalogue } from './data/catalogue.ts';
import { fetchJson } from './data/load-style.ts';
import { listScenes } from './data/scenes.ts';
import { byId } from './site/dom.ts';
import { Gallery } from './site/gallery.ts';
import { showLoading } from './site/loading.ts';
import { clearMessages, showError } from './site/messages.ts';
import { WORLD_SCHEME, worldProtocol } from './world/protocol.ts';

byId('dismiss').addEventListener('click', clearMessages);
addProtocol(WORLD_SCHEME, worldProtocol);
try {
  const catalogue = await fetchJson<Catalogue>(new URL('catalogue.json', location.href).href);
  new Gallery(listScenes(location.origin, catalogue));
} catch (error) {
  showLoading(false);
  showError(error);
}
