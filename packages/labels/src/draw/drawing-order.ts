import type { Lens } from '../place/lens.ts';
import { levelYOf, sortKeyOf } from '../place/place-layer.ts';
import type { Showing, Track } from '../place/tracks.ts';

/** A layer's figures, bottom first: by sort key, icons under text, and then as the style asks. */
export function inDrawingOrder(tracks: readonly Track[], lens: Lens): Showing[] {
  const rules = tracks[0]?.site.anchor.home.rules;
  const showings = tracks.flatMap((track) => track.showings);
  if (!rules) return showings;
  const { text, icon, order, hasSortKey } = rules;
  const canOverlap = [text, icon].some((part) => part.overlap !== 'never' || !part.blocksOthers);
  const isByY = canOverlap && order !== 'source' && !hasSortKey;
  return showings
    .map((showing) => ({
      showing,
      key: canOverlap ? sortKeyOf(showing.site) : 0,
      y: isByY ? levelYOf(showing.site, lens) : 0,
      index: showing.site.anchor.index * (isByY ? -1 : 1),
    }))
    .sort(
      (a, b) =>
        a.key - b.key ||
        Number(a.showing.figure.isText) - Number(b.showing.figure.isText) ||
        a.y - b.y ||
        a.index - b.index,
    )
    .map(({ showing }) => showing);
}
