import type { Map } from '@alpenglow/map';
import { loadStyle } from '../data/load-style.ts';
import { choose, type Choice, type Scene } from '../data/scenes.ts';
import { PAGES } from '../page-list.ts';
import { addressOf, recall, takeAddress, withParameters } from './address.ts';
import { byId } from './dom.ts';
import { showDataMenus, showPage } from './frame.ts';
import { followLoading, showLoading } from './loading.ts';
import { clearMessages, showError, showMessage } from './messages.ts';
import { openMap, runPage } from './stage.ts';

/** Shows the page that an address names. All pages share one document, and so one world. */
export class Gallery {
  readonly #scenes: Scene[];
  #map: Map | undefined;
  #choice: Choice | undefined;
  #search = location.search;
  /** The address that is being opened. */
  #opening: URL | undefined;

  constructor(scenes: Scene[]) {
    this.#scenes = scenes;
    const go = (url: URL): void => void this.#open(url, 'pushState').catch(showError);
    addEventListener('click', (event) => {
      const link = (event.target as Element).closest<HTMLAnchorElement>('a[data-page]');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      byId('menu').hidePopover();
      go(new URL(link.href));
    });
    addEventListener('popstate', () => {
      // The map follows a change of the hash alone by itself.
      if (location.search !== this.#search) this.#openAddress();
    });
    const valueOf = (id: string): string => byId<HTMLSelectElement>(id).value;
    byId('scene').onchange = () => {
      const data = { data: valueOf('scene'), style: undefined, terrain: undefined };
      go(withParameters(addressOf(recall('page')), data));
    };
    byId('style').onchange = byId('dem').onchange = () =>
      go(withParameters(takeAddress(), { style: valueOf('style'), terrain: valueOf('dem') }));
    this.#openAddress();
  }

  #openAddress(): void {
    this.#open(new URL(location.href), 'replaceState').catch(showError);
  }

  async #open(url: URL, how: 'pushState' | 'replaceState'): Promise<void> {
    this.#opening = url;
    const id = url.searchParams.get('page');
    const page = PAGES.find((each) => each.id === id) ?? PAGES[0];
    const choice = choose(this.#scenes, url.searchParams);
    clearMessages();
    showLoading(!this.#map && choice.scene === this.#scenes[0] ? 'Eroding a valley' : 'Loading');
    const style = await loadStyle(choice, page).catch((error: Error) => error);
    if (this.#opening !== url) return;
    if (style instanceof Error) return this.#fallBack(url, choice, style);

    const last = takeAddress();
    // A map takes its camera out of the address as it goes.
    this.#map?.remove();
    if (how === 'pushState') history.replaceState(null, '', last);
    history[how](null, '', url);
    this.#search = url.search;
    this.#choice = choice;
    showDataMenus(this.#scenes, choice);
    showPage(page);
    if (id && id !== page.id) showMessage(`There is no example “${id}”.`);
    try {
      const map = (this.#map = openMap(page, choice.scene, style));
      followLoading(map, () => Boolean(this.#opening));
      await runPage(page, choice.scene, map, url.hash).catch((error) => {
        if (this.#map === map) showError(error);
      });
    } finally {
      if (this.#opening === url) {
        this.#opening = undefined;
        showLoading(false);
      }
    }
  }

  /** Keeps the map that is there, or opens the valley where there is none. */
  async #fallBack(url: URL, { scene }: Choice, error: Error): Promise<void> {
    if (this.#choice) {
      this.#opening = undefined;
      showDataMenus(this.#scenes, this.#choice);
      showLoading(false);
    } else {
      const valley = withParameters(url, { data: undefined });
      valley.hash = '';
      this.#open(valley, 'replaceState').catch(showError);
    }
    showMessage(`“${scene.name}” did not load: ${error.message}`);
  }
}
