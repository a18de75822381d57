import type { Resource } from '@alpenglow/gl';
import type { Frame } from './frame.ts';

/** Bytes of uploads that no recent frame has used, kept in case the camera comes back. */
const SPARE_BYTES = 12 * 2 ** 20;
/** A sun that circles a still view comes back to the same casters off screen. */
const SPARE_BYTES_UNDER_SUN = 96 * 2 ** 20;

/** GPU copies of tile data, made when first drawn. The data stays on the CPU, so any can go. */
export class GpuCache {
  readonly #entries = new Map<object, { resource: Resource; usedIn: number }>();
  #frame = 0;
  #view: Frame['view'] | undefined;
  #hasGrown = false;

  obtain<T extends Resource>(data: object, upload: () => T): T {
    let entry = this.#entries.get(data);
    if (!entry) {
      this.#entries.set(data, (entry = { resource: upload(), usedIn: 0 }));
      this.#hasGrown = true;
    }
    entry.usedIn = this.#frame;
    return entry.resource as T;
  }

  /** Every held resource of one class. */
  all<T extends Resource>(kind: abstract new (...args: never[]) => T): T[] {
    return [...this.#entries.values()]
      .map(({ resource }) => resource)
      .filter((resource): resource is T => resource instanceof kind);
  }

  endFrame({ view, environment }: Frame): void {
    const spare = environment.shadows && view === this.#view ? SPARE_BYTES_UNDER_SUN : SPARE_BYTES;
    this.#view = view;
    if (this.#hasGrown) {
      const unused = [...this.#entries].filter(([, { usedIn }]) => usedIn < this.#frame);
      let kept = 0;
      for (const [data, { resource }] of unused.sort((a, b) => b[1].usedIn - a[1].usedIn)) {
        // Counting a little for each entry also bounds how many tiny ones are held.
        kept += resource.bytes + 2 ** 14;
        if (kept <= spare) continue;
        resource.destroy();
        this.#entries.delete(data);
      }
    }
    this.#hasGrown = false;
    this.#frame++;
  }
}
