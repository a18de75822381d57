import type { TileId } from '@alpenglow/projection';
import type { StyleLayer } from '@alpenglow/style';
import { EXTENT } from '@alpenglow/tiles';
import type { Anchor } from '../tile/anchor.ts';
import { MARGIN } from './collision-grid.ts';
import type { Lens } from './lens.ts';
import type { Surroundings } from './sight.ts';
import type { Site } from './site.ts';

/** A layer's anchors in a tile, and the parts of the map that the tile stands for. */
export interface ShownAnchors {
  id: TileId;
  areas: readonly TileId[];
  anchors: readonly Anchor[];
}

export function heightOf(site: Omit<Site, 'height' | 'depth'>, { terrain }: Surroundings): number {
  const standsOnGround = terrain && site.anchor.home.rules.standsOnGround;
  return (
    (standsOnGround ? terrain.heightAt(site.x, site.y) * terrain.exaggeration : 0) +
    site.design.lift
  );
}

/** The anchors that are near the screen and ready to be placed, in the order given. */
export function findSites(
  lens: Lens,
  around: Surroundings,
  layer: StyleLayer,
  tiles: readonly ShownAnchors[],
): Site[] {
  const { width, height, camera } = lens.view;
  const { terrain } = around;
  const isFiltered = layer.filtersByCamera;
  const isLifted = Boolean(
    layer.stated('symbol-height-offset') ?? layer.stated('symbol-height-anchor'),
  );
  const isNear = ({ x, y, depth }: Lens, reach: number): boolean =>
    depth > 0 &&
    Math.max(Math.abs(x - width / 2) - width / 2, Math.abs(y - height / 2) - height / 2) <
      MARGIN + reach;
  const sites: Site[] = [];
  for (const { id, areas, anchors } of tiles) {
    const size = 2 ** -id.z;
    const isWhole = areas[0].z === id.z;
    for (const anchor of anchors) {
      const x = (id.x + anchor.x / EXTENT) * size;
      const y = (id.y + anchor.y / EXTENT) * size;
      const holds = ({ z, x: column, y: row }: TileId): boolean =>
        Math.floor(x * 2 ** z) === column && Math.floor(y * 2 ** z) === row;
      if (!isWhole && !areas.some(holds)) continue;
      const ground = terrain ? terrain.heightAt(x, y) * terrain.exaggeration : 0;
      if (!isLifted && !isNear(lens.project(x, y, ground), anchor.home.reach)) continue;
      const design = anchor.home.design(anchor.traits);
      if (!design) continue;
      const site = { anchor, design, x, y, height: ground, depth: 0 };
      if (
        isLifted &&
        !isNear(lens.project(x, y, (site.height = heightOf(site, around))), anchor.home.reach)
      )
        continue;
      site.depth = lens.depth;
      if (isFiltered) {
        const { pitch, bearing } = camera;
        const scope = { ...design.scope, pitch, bearing, distanceFromCamera: site.depth };
        if (!layer.acceptsFrom(scope)) continue;
      }
      sites.push(site);
    }
  }
  return sites;
}
