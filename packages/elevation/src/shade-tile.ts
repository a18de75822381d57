import { metresPerWorld, type Sun } from './earth.ts';
import type { HeightField } from './height-field.ts';
import { surroundings } from './surroundings.ts';
import { sweepShade, type Ground } from './sweep-shade.ts';
import { wrapTile, type TileId } from './tile-id.ts';

export interface ShadeMap {
  /** The DEM's size, plus a border of one texel all round. */
  size: number;
  /**
   * RGBA half floats, row by row from the north-west: the normal's east and north, the metres by
   * which the top of the shade lies above the ground, and one over the penumbra's depth below
   * that top. With the depth itself, a wide penumbra would swamp a sharp edge when interpolated.
   */
  texels: Uint16Array;
}

/** Pixels across a tile that has no DEM. */
const EMPTY_SIZE = 64;
/** Pixels read around a tile: the border, and one more for its normals and lines. */
const MARGIN = 2;

/** Normals and cast shade for a tile, from every tile in the field. Metres are exaggerated. */
export function shadeTile(
  field: HeightField,
  id: TileId,
  sun: Sun,
  exaggeration: number,
): ShadeMap {
  if (!Number.isFinite(sun.azimuth + sun.altitude + exaggeration)) {
    throw new RangeError(
      `Cannot shade at azimuth ${sun.azimuth}, altitude ${sun.altitude}, exaggeration ${exaggeration}.`,
    );
  }
  const ground = readGround(field, wrapTile(id), exaggeration);
  const size = ground.width - 2;
  const texels = new Float16Array(size * size * 4);
  writeNormals(texels, ground);
  sweepShade(texels, ground, { field, sun });
  return { size, texels: new Uint16Array(texels.buffer) };
}

function readGround(field: HeightField, id: TileId, exaggeration: number): Ground {
  const tile = field.tileAt(id);
  const size = tile?.dem.size ?? EMPTY_SIZE;
  const own = tile?.id.z === id.z ? tile.dem.heights : undefined;
  const around = surroundings(id, size, (other) => tile && field.tileAt(other));
  const width = size + 2 * MARGIN;
  const heights = new Float32Array(width * width);
  for (let row = -MARGIN, at = 0; row < size + MARGIN; row++) {
    for (let column = -MARGIN; column < size + MARGIN; column++) {
      if (own && column === 0 && row >= 0 && row < size) {
        heights.set(own.subarray(row * size, (row + 1) * size), at);
        at += size;
        column += size;
      }
      heights[at++] = around(column, row);
    }
  }
  const scale = size * 2 ** id.z;
  const left = id.x * size + 0.5 - MARGIN;
  const top = id.y * size + 0.5 - MARGIN;
  const spacing = new Float64Array(width).map((_, i) => metresPerWorld((top + i) / scale) / scale);
  return { width, heights, exaggeration, spacing, left, top, scale };
}

function writeNormals(texels: Float16Array, ground: Ground): void {
  const { width, heights, exaggeration, spacing } = ground;
  for (let row = 1, out = 0; row < width - 1; row++) {
    const perMetre = exaggeration / (2 * spacing[row]);
    for (let at = row * width + 1, end = at + width - 2; at < end; at++, out += 4) {
      const east = (heights[at - 1] - heights[at + 1]) * perMetre;
      const north = (heights[at + width] - heights[at - width]) * perMetre;
      const up = 1 / Math.sqrt(1 + east * east + north * north);
      texels[out] = east * up;
      texels[out + 1] = north * up;
    }
  }
}
