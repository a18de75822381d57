// What surrounds the map: the title, the menus and the source.
import type { Choice, Scene } from '../data/scenes.ts';
import { PAGES, type Page } from '../page-list.ts';
import { addressOf, takeAddress } from './address.ts';
import { byId, create } from './dom.ts';
import { showError, showMessage } from './messages.ts';

const PICTURES = import.meta.glob<string>('../pictures/*.jpg', { eager: true, import: 'default' });

export function showPage(page: Page): void {
  const isHome = page === PAGES[0];
  document.title = isHome ? 'Alpenglow' : `${page.title} · Alpenglow`;
  document.body.dataset.page = page.id;
  byId('title').textContent = page.title;
  byId('summary').textContent = page.summary;
  byId('controls').replaceChildren();
  byId('panel-body').scrollTop = 0;
  byId('source-name').textContent = `pages/${page.id}.ts`;
  const next = PAGES[(PAGES.indexOf(page) + 1) % PAGES.length];
  linkTo(next, byId('next')).title = next.title;
  linkTo(PAGES[0], byId('brand'));
  byId('cards').replaceChildren(...PAGES.map((each) => cardOf(each, each === page)));
  byId('share').textContent = 'Copy link';
  byId('share').onclick = copyLink;
  const showSource = (): void => {
    if (!byId('source').matches(':popover-open')) return;
    import('./source-view.ts').then((view) => view.showSource(page)).catch(showError);
  };
  byId('source').ontoggle = showSource;
  showSource();
}

function linkTo(page: Page, link: HTMLAnchorElement): HTMLAnchorElement {
  link.href = addressOf(page === PAGES[0] ? undefined : page.id).href;
  link.dataset.page = page.id;
  return link;
}

function cardOf(page: Page, isCurrent: boolean): HTMLElement {
  const src = PICTURES[`../pictures/${page.id}.jpg`];
  const picture = create('img', { loading: 'lazy', alt: '', src });
  const card = create('a', { ariaCurrent: isCurrent ? 'page' : null }, picture, page.title);
  return linkTo(page, card);
}

async function copyLink(): Promise<void> {
  history.replaceState(null, '', takeAddress());
  try {
    await navigator.clipboard.writeText(location.href);
    byId('share').textContent = 'Copied';
    setTimeout(() => (byId('share').textContent = 'Copy link'), 2000);
  } catch {
    showMessage('The clipboard is closed to this page. The address bar holds the same link.');
  }
}

export function showDataMenus(scenes: Scene[], { scene, style, dem }: Choice): void {
  const named = (choices: object): string[][] => Object.keys(choices).map((name) => [name, name]);
  fillMenu(
    'scene',
    scenes.map(({ name, id }) => [name, id]),
    scene.id,
  );
  fillMenu('style', named(scene.styles), style);
  fillMenu('dem', named(scene.dems), dem);
}

function fillMenu(id: string, choices: string[][], chosen: string): void {
  const menu = byId<HTMLSelectElement>(id);
  menu.replaceChildren(...choices.map(([name, value]) => new Option(name, value)));
  menu.value = chosen;
  menu.hidden = menu.length < 2;
}
