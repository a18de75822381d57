import type { HeightField } from '@alpenglow/elevation';
import { Geometry, type Attribute, type Gpu } from '@alpenglow/gl';
import { WORLD_PIXELS, type TileId, type View } from '@alpenglow/projection';
import { EXTENT, POINT_WORDS, type PointMesh } from '@alpenglow/tiles';
import { windowIn } from '../../tile-window.ts';

export const INDICES_PER_POINT = 6;

const QUAD = [0, 1, 2, 2, 1, 3];
const ATTRIBUTES: Attribute[] = [
  { location: 0, size: 2, type: 'SHORT', offset: 0 },
  { location: 1, size: 2, type: 'UNSIGNED_INT', offset: 4, as: 'integer' },
];
const HEIGHT: Attribute[] = [{ location: 2, size: 1, type: 'FLOAT', offset: 0 }];

/** The vertices of `PointGeometry`. Set `u_area` with `areaIn`. */
export const POINT_GLSL: string = /* glsl */ `
layout(location = 0) in vec2 a_position;
layout(location = 1) in uvec2 a_paint;
layout(location = 2) in float a_height;
uniform vec4 u_area;

// From -1 to 1. The corners of a point outside the area that its tile stands for fall together.
vec2 pointCorner() {
  bool isInArea = step(u_area, a_position.xyxy) == vec4(1.0, 1.0, 0.0, 0.0);
  return isInArea ? vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0 : vec2(0.0);
}
`;

/** The box of `area` in the units of the tile `id`. */
export function areaIn(id: TileId, area: TileId): number[] {
  const [x, y, side] = windowIn(id, area);
  return [x, y, x + side, y + side].map((share) => share * EXTENT);
}

/** A tile's corner from the view's origin, a tile unit, and a CSS pixel, all in Mercator. */
export function tileOnSurface({ surface, camera }: View, id: TileId): number[] {
  const size = 2 ** -id.z;
  const pixel = 1 / (WORLD_PIXELS * 2 ** camera.zoom);
  return [id.x * size - surface.x, id.y * size - surface.y, size / EXTENT, pixel];
}

/** A quad for each point. Instances would be smaller, but software GPUs draw them one by one. */
export class PointGeometry extends Geometry {
  readonly id: TileId;
  /** The terrain whose heights it holds: null for none, and undefined once they are stale. */
  standsOn: HeightField | null | undefined = null;
  readonly #points: Uint32Array;
  readonly #altitudes: PointMesh['altitudes'];

  constructor(gpu: Gpu, id: TileId, { points, altitudes }: PointMesh) {
    const count = points.length / POINT_WORDS;
    const words = new Uint32Array(4 * points.length);
    const indices = new Uint32Array(INDICES_PER_POINT * count);
    for (let point = 0, word = 0, index = 0; point < count; point++) {
      for (let i = 0; i < 4 * POINT_WORDS; i++) {
        words[word++] = points[point * POINT_WORDS + (i % POINT_WORDS)];
      }
      for (let i = 0; i < INDICES_PER_POINT; i++) indices[index++] = 4 * point + QUAD[i];
    }
    const streams = [
      { data: words, stride: 4 * POINT_WORDS, attributes: ATTRIBUTES },
      { data: new Float32Array(4 * count), stride: 4, attributes: HEIGHT },
    ];
    super(gpu, { streams, indices });
    this.id = id;
    this.#points = points;
    this.#altitudes = altitudes;
    if (altitudes) this.standsOn = undefined;
  }

  standOn(field: HeightField | null): void {
    if (this.standsOn === field) return;
    this.standsOn = field;
    const { z, x, y } = this.id;
    const base = this.#altitudes?.isFromSea ? null : field;
    const heights = new Float32Array((4 * this.#points.length) / POINT_WORDS);
    for (let at = 0; at < heights.length; at += 4) {
      const place = this.#points[(at / 4) * POINT_WORDS];
      const east = (x + (place & 0xffff) / EXTENT) / 2 ** z;
      const ground = base?.heightAt(east, (y + (place >> 16) / EXTENT) / 2 ** z) ?? 0;
      heights.fill(ground + (this.#altitudes?.metres[at / 4] ?? 0), at, at + 4);
    }
    this.streams[1].write(heights);
  }
}
