import { RADIANS_PER_DEGREE, tileKey } from '@alpenglow/projection';
import type { StyleLayer } from '@alpenglow/style';
import { translationOf } from '../draw/paint.ts';
import { lengthOf } from '../geometry/box.ts';
import { EM } from '../sprite.ts';
import { CollisionGrid, meetsScreen, type Footprint } from './collision-grid.ts';
import { heightOf } from './find-sites.ts';
import type { Lens } from './lens.ts';
import { placeSymbol, type Stage } from './place-symbol.ts';
import { isInSight, type Surroundings } from './sight.ts';
import type { Site } from './site.ts';
import { slopeOf } from './slope.ts';
import { isShown, type Track, type Tracks } from './tracks.ts';

/** The shapes of the symbols that are placed, and of those that met another. */
export type Footprints = Record<'taken' | 'refused', Footprint>;

export interface LayerJob {
  layer: StyleLayer;
  lens: Lens;
  around: Surroundings;
  grid: CollisionGrid;
  tracks: Tracks;
  /** Whether what is showing has a right to stay. Without it, a view always gets the same labels. */
  isSteady: boolean;
  /** The keys of tiles whose data has changed. An edit shows at once, or a moving point would smear. */
  edited?: ReadonlySet<number>;
  footprints?: Footprints;
}

interface Entrant {
  site: Site;
  track: Track | undefined;
  /** Low goes first. */
  rank: number;
  isShown: boolean;
}

/** Metres of distance that cost a callout as much as one metre of height. */
const DISTANCE_PER_HEIGHT = 40;

const EMPTY_GRID = /* @__PURE__ */ new CollisionGrid(0, 0);

export function sortKeyOf({ anchor, design }: Site): number {
  const { rules, layer } = anchor.home;
  return (rules.hasSortKey && layer.value('symbol-sort-key', design.scope)) || 0;
}

/** How far down the screen a point would be if the map were level. */
export function levelYOf({ x, y }: { x: number; y: number }, { view }: Lens): number {
  const angle = view.camera.bearing * RADIANS_PER_DEGREE;
  return y * Math.cos(angle) - x * Math.sin(angle);
}

function rankOf(site: Site, lens: Lens): number {
  const { hasSortKey, isCallout, order } = site.anchor.home.rules;
  if (order === 'viewport-y') return -levelYOf(site, lens);
  if (hasSortKey || !isCallout) return sortKeyOf(site);
  return (site.depth * lens.view.distance) / DISTANCE_PER_HEIGHT - site.height;
}

/**
 * Tiles of the next zoom put a street's name elsewhere on it. The name that is showing takes the
 * place of its nearest successor, for as long as its own tile's lines are accurate enough.
 */
function keepNamesOnLines({ tracks, lens, around, layer }: LayerJob, entrants: Entrant[]): void {
  const { zoom } = lens.view.camera;
  const left = tracks.all.filter(
    (track) => !track.isClaimed && track.site.anchor.line && isShown(track),
  );
  if (left.length === 0) return;
  const successors = Map.groupBy(entrants, ({ site }) => site.design.key);
  for (const track of left) {
    const { x, y, design, anchor } = track.site;
    const { id, layer: laidOutBy } = anchor.home;
    if (Math.abs(zoom - id.z - 0.5) > 1.5 || laidOutBy !== layer) continue;
    let [heir, nearest]: [Entrant | undefined, number] = [
      undefined,
      layer.value('symbol-spacing', { zoom }) * lens.pixel,
    ];
    for (const entrant of successors.get(design.key) ?? []) {
      const gap = lengthOf(entrant.site.x - x, entrant.site.y - y);
      const isOtherZoom = entrant.site.anchor.home.id.z !== id.z;
      if (gap < nearest && isOtherZoom && !entrant.isShown) [heir, nearest] = [entrant, gap];
    }
    const height = heightOf(track.site, around);
    const { depth } = lens.project(x, y, height);
    if (!heir || depth <= 0) continue;
    const site = { ...track.site, height, depth, heir: heir.site.anchor };
    Object.assign(heir, { site, track, isShown: true });
  }
}

/** Gives each site the room that it asks for, if that is still free, in order of rank. */
export function placeLayer(job: LayerJob, sites: readonly Site[]): void {
  const { layer, lens, around, grid, tracks, isSteady, edited } = job;
  const isEdited = ({ anchor }: Site): boolean => Boolean(edited?.has(tileKey(anchor.home.id)));
  const { camera } = lens.view;
  const entrants = sites.map((site) => {
    const track = tracks.claim(site);
    return { site, track, rank: rankOf(site, lens), isShown: isSteady && isShown(track) };
  });
  if (isSteady) keepNamesOnLines(job, entrants);
  entrants.sort((a, b) => a.rank - b.rank || Number(b.isShown) - Number(a.isShown));

  const sharedSize = !layer.isPerFeature('text-size') && layer.value<number>('text-size', camera);
  const stage: Stage = {
    lens,
    grid,
    textMoved: translationOf(layer, 'text', camera),
    iconMoved: translationOf(layer, 'icon', camera),
    textScale: ({ design }) =>
      (sharedSize || layer.value<number>('text-size', { ...design.scope, zoom: camera.zoom })) / EM,
    slopeOf: (site) => slopeOf(site, around) * (around.terrain?.exaggeration ?? 0),
  };
  for (const { site, track, isShown: stays } of entrants) {
    const side = track?.showings.find(({ was, figure }) => was > 0 && figure.isText)?.figure.id;
    const poses = placeSymbol(stage, site, side);
    if (job.footprints && isInSight(lens, site, around, stays)) {
      const tried = poses.length > 0 ? poses : placeSymbol({ ...stage, grid: EMPTY_GRID }, site);
      const shapes = job.footprints[poses.length > 0 ? 'taken' : 'refused'];
      for (const { footprint } of tried) shapes.push(...footprint);
    }
    if (poses.length === 0 || !isInSight(lens, site, around, stays)) continue;
    for (const { figure, footprint } of poses) {
      const { blocksOthers, overlap } = figure.rules;
      if (blocksOthers) grid.take(footprint, overlap);
    }
    // What starts off screen has nobody to fade in for.
    const isSeen = poses.some(({ footprint }) => meetsScreen(footprint, lens.view, 0));
    tracks.show(track, site, poses, Number(!isSeen || isEdited(site)));
  }
  if (edited?.size) tracks.drop(isEdited);
}
