import type { Map } from '@alpenglow/map';
import type { Camera } from '@alpenglow/synthetic-world/cameras';
import { byId, create } from './dom.ts';
import { loadStyle } from './load-style.ts';
import { clearMessages, showMessage } from './messages.ts';
import type { Scene } from './scenes.ts';

const MILLISECONDS_PER_DEGREE = 240_000;

interface Selection {
  scene: Scene;
  style: string;
  dem: string;
}

const defaultsOf = (scene: Scene): Selection => ({
  scene,
  style: Object.values(scene.styles)[0],
  dem: Object.values(scene.dems)[0],
});

/** The data, style and terrain menus, the projection switch and the viewpoints. */
export class SceneControl {
  readonly #map: Map;
  readonly #scenes: Scene[];
  readonly #menus = {
    scene: byId<HTMLSelectElement>('scene'),
    style: byId<HTMLSelectElement>('style'),
    dem: byId<HTMLSelectElement>('dem'),
  };
  #shown?: Selection;
  #wanted?: Selection;

  constructor(map: Map, scenes: Scene[]) {
    this.#map = map;
    this.#scenes = scenes;
    const { scene, style, dem } = this.#menus;
    scene.append(...scenes.map(({ name }) => new Option(name)));
    scene.addEventListener('change', () => this.#select(defaultsOf(scenes[scene.selectedIndex])));
    for (const menu of [style, dem]) {
      menu.addEventListener('change', () =>
        this.#select({ scene: this.#shown!.scene, style: style.value, dem: dem.value }),
      );
    }
    byId('projection').addEventListener('change', () => map.setProjection(this.#projection()));
    map.on('idle', () => (byId('loading').hidden = this.#wanted === this.#shown));
    void this.#select(defaultsOf(scenes[0]));
  }

  /** `globe` would turn flat from z12, and the switch would then do nothing in the valley. */
  #projection(): { type: 'vertical-perspective' | 'mercator' } {
    return { type: byId<HTMLInputElement>('globe').checked ? 'vertical-perspective' : 'mercator' };
  }

  async #select(selection: Selection): Promise<void> {
    const { scene } = selection;
    this.#wanted = selection;
    clearMessages();
    byId('loading').hidden = false;
    try {
      const style = await loadStyle({ ...selection, vector: scene.vector });
      if (this.#wanted !== selection) return;
      this.#map.setStyle({ ...style, projection: this.#projection() });
      if (scene !== this.#shown?.scene) this.#enter(scene);
      this.#shown = selection;
    } catch (error) {
      if (this.#wanted !== selection) return;
      this.#wanted = this.#shown;
      byId('loading').hidden = true;
      showMessage(`“${scene.name}” did not load: ${(error as Error).message}`);
    }
    if (this.#shown) this.#fillMenus(this.#shown);
  }

  #enter({ badge, viewpoints }: Scene): void {
    const buttons = Object.entries(viewpoints).map(([textContent, camera]) =>
      create('button', { type: 'button', textContent, onclick: () => this.#visit(camera) }),
    );
    byId('viewpoints').replaceChildren(...buttons);
    byId('badge').textContent = badge;
    this.#visit(Object.values(viewpoints)[0]);
  }

  /** Keeps the hour of the day, however far the jump. */
  #visit(camera: Camera): void {
    const map = this.#map;
    const west = map.getCenter().wrap().lng - map.jumpTo(camera).getCenter().lng;
    const date = new Date(+map.getEnvironment().sun!.date! + west * MILLISECONDS_PER_DEGREE);
    map.setEnvironment({ sun: { date } });
  }

  #fillMenus({ scene, style, dem }: Selection): void {
    this.#menus.scene.selectedIndex = this.#scenes.indexOf(scene);
    fillMenu(this.#menus.style, scene.styles, style);
    fillMenu(this.#menus.dem, scene.dems, dem);
  }
}

function fillMenu(menu: HTMLSelectElement, choices: Record<string, string>, chosen: string): void {
  menu.replaceChildren(...Object.entries(choices).map(([name, url]) => new Option(name, url)));
  menu.value = chosen;
  menu.closest('label')!.hidden = menu.length < 2;
}
