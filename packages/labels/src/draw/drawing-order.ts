import type { Lens } from '../place/lens.ts';
import { levelYOf, sortKeyOf } from '../place/place-layer.ts';
import type { Showing, Track } from '../place/tracks.ts';

function byItems(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

/**
 * A layer's figures, bottom first, in MapLibre's order: by sort key, icons under text, tile by tile
 * down the screen, and within a tile as the style asks.
 */
export function inDrawingOrder(tracks: readonly Track[], lens: Lens): Showing[] {
  const showings = tracks.flatMap((track) => track.showings);
  const { text, icon, order, hasSortKey } = tracks[0].site.anchor.home.rules;
  const canOverlap = [text, icon].some((part) => part.overlap !== 'never' || !part.blocksOthers);
  const isByY = canOverlap && order !== 'source' && !hasSortKey;
  const rankOf = ({ site, figure }: Showing): number[] => {
    const { index, home } = site.anchor;
    const { x, y, z } = home.id;
    return [
      canOverlap ? sortKeyOf(site) : 0,
      Number(figure.isText),
      -z,
      Math.fround(levelYOf(home.id, lens)),
      levelYOf({ x: -y, y: x }, lens),
      isByY ? Math.round(levelYOf(site.anchor, lens)) : 0,
      isByY ? -index : index,
    ];
  };
  return showings
    .map((showing) => ({ showing, rank: rankOf(showing) }))
    .sort((a, b) => byItems(a.rank, b.rank))
    .map(({ showing }) => showing);
}
