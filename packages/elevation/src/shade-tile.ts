import { DEGREE, metresPerWorld, type Sun } from './earth.ts';
import type { HeightField } from './height-field.ts';
import { surroundings } from './member.ts';
import { mix } from './raster.ts';
import { SunLine } from './sun-line.ts';
import { wrapTile, type TileId } from './tile-id.ts';
import { walkTerrain } from './walk-terrain.ts';

export interface ShadeMap {
  /** The DEM's size, plus a border of one texel all round. */
  size: number;
  /**
   * RGBA half floats, row by row from the north-west: the normal's east and north, the metres by
   * which the top of the shade lies above the ground, and the penumbra's depth below that top.
   */
  texels: Uint16Array;
}

/** Pixels across a tile that has no DEM. */
const EMPTY_SIZE = 64;
/** Pixels read around a tile: the border, and one more for its normals and lines. */
const MARGIN = 2;

/** The pixels of a tile and its margin. */
interface Ground {
  width: number;
  /** Unexaggerated. */
  heights: Float32Array;
  exaggeration: number;
  /** Metres across a pixel, by row. */
  spacing: Float64Array;
  /** The first pixel's centre, in pixels from the world's corner. */
  left: number;
  top: number;
  /** Pixels in one Mercator unit. */
  scale: number;
}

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
  writeShade(texels, ground, { field, sun });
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

/**
 * Sweeps parallel lines away from the sun, a pixel apart, and gives each texel a blend of the two
 * that pass it (after Timonen and Westerholm, "Scalable Height Field Self-Shadowing", 2010).
 * "Along" is the pixel axis nearer to the light's direction, and "across" is the other.
 */
function writeShade(
  texels: Float16Array,
  { width, heights, exaggeration, spacing, left, top, scale }: Ground,
  { field, sun }: { field: HeightField; sun: Sun },
): void {
  const east = -Math.sin(sun.azimuth * DEGREE);
  const south = Math.cos(sun.azimuth * DEGREE);
  const alongX = Math.abs(east) > Math.abs(south);
  const direction = Math.sign(alongX ? east : south);
  const shear = alongX ? south / east : east / south;
  const stretch = Math.hypot(1, shear);
  const size = width - 2;
  const [heightAlong, heightAcross] = alongX ? [1, width] : [width, 1];
  const [texelAlong, texelAcross] = alongX ? [4, 4 * size] : [4 * size, 4];
  // Lines are laid from the world's corner, so that they carry on into the next tile.
  const phase = ((alongX ? left : top) * shear) % 1;
  const drift = shear * width;
  const summit = field.range({ z: 0, x: 0, y: 0 })[1];
  const line = new SunLine(sun.altitude);
  const depths = new Float64Array(width);
  const penumbras = new Float64Array(width);

  for (let i = Math.floor(Math.min(0, -drift)) - 1; i <= width + Math.max(0, -drift); i++) {
    let previous = NaN;
    for (let n = 0, along = direction > 0 ? 1 : size; n < size; n++, along += direction) {
      const offset = phase + along * shear;
      const whole = Math.floor(offset);
      const across = i + whole;
      if (across < 0 || across > size) continue;
      const share = offset - whole;
      const at = along * heightAlong + across * heightAcross;
      const height = mix(heights[at], heights[at + heightAcross], share) * exaggeration;
      const step = spacing[alongX ? across : along] * stretch;
      if (Number.isNaN(previous)) {
        const x = (left + (alongX ? along : across + share)) / scale;
        const y = (top + (alongX ? across + share : along)) / scale;
        line.start(height, step);
        walkTerrain(field, { x, y, azimuth: sun.azimuth, exaggeration, summit }, line);
      } else {
        line.advance(step, previous, height);
      }
      previous = height;
      line.measure(height, step);
      if (across > 0) {
        const out = (along - 1) * texelAlong + (across - 1) * texelAcross;
        texels[out + 2] = mix(line.depth, depths[along], share);
        texels[out + 3] = mix(line.penumbra, penumbras[along], share);
      }
      depths[along] = line.depth;
      penumbras[along] = line.penumbra;
    }
  }
}
