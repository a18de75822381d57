import { sunDirection } from '@alpenglow/lighting';
import { coverTiles, type CoverOptions, type Vec3, type View } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles, TileContent } from '@alpenglow/renderer';
import type { ResolvedEnvironment } from '@alpenglow/style';
import type { Source } from '../sources/source.ts';

export interface Viewing {
  view: View;
  environment: ResolvedEnvironment;
  /** The terrain's, if there is one. */
  exaggeration?: number;
  /** Rises whenever a live input that some layer reads has changed. */
  inputRevision: number;
  cover: Pick<CoverOptions, 'worldCopies' | 'heightRange'>;
}

/** Metres. Buildings up to this high cast into the view from off screen... */
const TALLEST_CASTER = 350;
/** ...from no further than this, however low the sun is. */
const LONGEST_SHADOW = 2500;

const NO_CONTENT: TileContent = {};

/** The way that shadows fall, as far as the longest reaches. */
function shadowSweep({ sun, shadows }: ResolvedEnvironment): Vec3 | undefined {
  if (!sun || !shadows || sun.altitude < -3) return undefined;
  const [east, north, up] = sunDirection(sun);
  const length = Math.min(TALLEST_CASTER / Math.max(up, 1e-3), LONGEST_SHADOW);
  return [-east * length, -north * length, 0];
}

/** Loads and gives the tiles of a source that its visible layers need. */
export function selectTiles(
  source: Source<TileContent>,
  layers: readonly SceneLayer[],
  { view, environment, cover }: Viewing,
): SourceTiles {
  if (!source.tiling || layers.length === 0) {
    source.place();
    return { visible: [], casters: [] };
  }
  const options = { ...source.tiling, ...cover };
  const margin =
    layers.some(({ style }) => style.type === 'fill-extrusion') && shadowSweep(environment);
  const lists = [coverTiles(view, options)];
  if (margin) lists.push(coverTiles(view, { ...options, margin }));
  const [visible, casters = visible] = source.place(...lists);
  return { visible, casters };
}

/** Empty tiles over the whole view, for background layers. */
export function backgroundTiles({ view, cover }: Viewing): SourceTiles {
  let visible: SourceTiles['visible'] | undefined;
  return {
    casters: [],
    // Most backgrounds are drawn by a clear, and never ask.
    get visible() {
      const options = { ...cover, tileSize: 1024, minZoom: 0, maxZoom: 24 };
      return (visible ??= coverTiles(view, options).map((id) => ({
        id,
        area: id,
        data: NO_CONTENT,
      })));
    },
  };
}
