import type { BuildingMesh } from './building-mesh-builder.ts';
import { DisjointSets } from './disjoint-sets.ts';

/** A tile's mesh in a frame that all tiles share. */
export interface PlacedMesh {
  mesh: Pick<BuildingMesh, 'seams'>;
  /** The tile's corner, and the size of one of its units. */
  corner: readonly [x: number, y: number];
  unit: number;
}

export interface SitePiece<Tile> {
  tile: Tile;
  site: number;
}

/**
 * A source cuts buildings at its tiles' edges, and no tile sees the whole. This finds the pieces
 * that belong together, by where they meet those edges.
 */
export function linkSeams<Tile extends PlacedMesh>(tiles: readonly Tile[]): SitePiece<Tile>[][] {
  const pieces: SitePiece<Tile>[] = [];
  const seams: { piece: number; axis: number; line: number; from: number; to: number }[] = [];
  for (const tile of tiles) {
    const { corner, unit } = tile;
    const values = tile.mesh.seams;
    for (let at = 0; at < values.length; at += 4) {
      const [site, axis] = [values[at] >> 1, values[at] & 1];
      if (at === 0 || values[at - 4] >> 1 !== site) pieces.push({ tile, site });
      const line = corner[axis] + values[at + 1] * unit;
      const from = corner[1 - axis] + values[at + 2] * unit;
      const to = corner[1 - axis] + values[at + 3] * unit;
      seams.push({ piece: pieces.length - 1, axis, line, from, to });
    }
  }
  seams.sort((a, b) => a.axis - b.axis || a.line - b.line || a.from - b.from);

  const sets = new DisjointSets(pieces.length);
  let [widest] = seams;
  for (const seam of seams) {
    const meets = seam.axis === widest.axis && seam.line === widest.line && seam.from < widest.to;
    if (meets) sets.join(widest.piece, seam.piece);
    if (!meets || seam.to > widest.to) widest = seam;
  }
  const groups = Map.groupBy(pieces, (_, index) => sets.find(index));
  return [...groups.values()].filter((group) => group.length > 1);
}
