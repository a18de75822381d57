import { clamp } from '@alpenglow/projection';
import type { Pose, Site } from './site.ts';

/**
 * A pose and its fade. A placement takes effect only when it reaches the page, so a fade goes on in
 * the direction `was` until then, and in the direction `is` afterwards.
 */
export interface Showing extends Pose {
  site: Site;
  /** When the last placement took effect. */
  opacity: number;
  was: 1 | -1;
  is: 1 | -1;
}

/** One label, through all the tiles that it comes from. */
export interface Track {
  site: Site;
  showings: Showing[];
  /** Whether this placement has found the label again. */
  isClaimed: boolean;
}

/** In fade durations. */
export interface FadeClock {
  /** Between the last two placements taking effect. */
  settled: number;
  /** Since the last did. */
  running: number;
  /** Without fades, labels that are showing have no head start either. */
  fades: boolean;
}

export const isShown = (track: Track | undefined): boolean =>
  Boolean(track?.showings.some(({ was }) => was > 0));

/** Pixels within which two tiles' copies of a label are the same one. */
const SAME_PLACE = 8;
const CELL = 4 * SAME_PLACE;

const cellKey = (column: number, row: number): number => (column & 0x7fff) | ((row & 0x7fff) << 15);

/** The labels of one layer that are showing or fading. */
export class Tracks {
  all: Track[] = [];
  #cells = new Map<number, Track[]>();
  #byAnchor = new Map<object, Track>();
  #pixel = 0;

  /** Starts a placement, in which each label fades out unless it is shown again. */
  begin(clock: FadeClock, pixel: number, wrap: (x: number) => number): void {
    this.#pixel = pixel;
    this.#cells = new Map();
    this.#byAnchor = new Map();
    const sites = new Set<Site>();
    for (const track of this.all) {
      track.isClaimed = false;
      sites.add(track.site);
      for (const showing of track.showings) {
        showing.opacity = clamp(showing.opacity + showing.was * clock.settled, 0, 1);
        showing.was = showing.is;
        showing.is = -1;
        sites.add(showing.site);
      }
      this.#byAnchor.set(track.site.anchor, track);
    }
    for (const site of sites) site.x = wrap(site.x);
  }

  /** The label that a site is, if it is known. Each is given out once. */
  claim(site: Site): Track | undefined {
    let best = this.#byAnchor.get(site.anchor);
    if (!best || best.isClaimed || Math.abs(best.site.x - site.x) > 0.5) best = this.#near(site);
    if (best) best.isClaimed = true;
    return best;
  }

  /** Fades a label's poses in. One that takes over from another pose fades in as that fades out. */
  show(known: Track | undefined, site: Site, poses: Pose[], opacity: number): void {
    const track = known ?? { site, showings: [], isClaimed: true };
    if (!known) this.all.push(track);
    track.site = site;
    for (const pose of poses) {
      const same = track.showings.find(
        ({ figure, isFlipped }) => figure.id === pose.figure.id && !isFlipped === !pose.isFlipped,
      );
      if (same) Object.assign(same, pose, { site, is: 1 });
      else track.showings.push({ ...pose, site, opacity, was: opacity ? 1 : -1, is: 1 });
    }
  }

  /** Forgets the labels that have not been found again, with no fade. */
  drop(isGone: (site: Site) => boolean): void {
    this.all = this.all.filter(({ site, isClaimed }) => isClaimed || !isGone(site));
  }

  /** Forgets what has faded out, and tells whether anything has some way to fade. */
  end({ running, fades }: FadeClock): boolean {
    this.all = this.all.filter((track) => {
      track.showings = track.showings.filter(
        ({ opacity, was, is }) => is > 0 || (fades && opacity + was * running > 0),
      );
      return track.showings.length > 0;
    });
    return this.all.some(({ showings }) =>
      showings.some(({ opacity, was, is }) => is < 0 || was < 0 || opacity + running < 1),
    );
  }

  #near({ x, y, design }: Site): Track | undefined {
    const [cell, reach] = [CELL * this.#pixel, SAME_PLACE * this.#pixel];
    if (this.#cells.size === 0) for (const track of this.all) this.#index(track, cell, reach);
    let [best, nearest]: [Track | undefined, number] = [undefined, reach];
    for (const track of this.#cells.get(cellKey(Math.floor(x / cell), Math.floor(y / cell))) ??
      []) {
      const gap = Math.max(Math.abs(track.site.x - x), Math.abs(track.site.y - y));
      if (gap >= nearest || track.isClaimed || track.site.design.key !== design.key) continue;
      [best, nearest] = [track, gap];
    }
    return best;
  }

  #index(track: Track, cell: number, reach: number): void {
    const { x, y } = track.site;
    for (let row = Math.floor((y - reach) / cell); row * cell <= y + reach; row++) {
      for (let column = Math.floor((x - reach) / cell); column * cell <= x + reach; column++) {
        const key = cellKey(column, row);
        if (this.#cells.has(key)) this.#cells.get(key)!.push(track);
        else this.#cells.set(key, [track]);
      }
    }
  }
}
