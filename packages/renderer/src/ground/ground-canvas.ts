import type { Uniforms } from '@alpenglow/gl';
import { RADIANS_PER_DEGREE, WORLD_PIXELS, type TileId, type View } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import { mat3, mat4 } from 'gl-matrix';
import type { PlacedTile } from '../frame.ts';
import { tilesMeet } from '../tile-window.ts';

/** Keeps a fragment only inside the area that its tile stands for. */
export const TILE_CLIP_GLSL: string = /* glsl */ `
// Columns: the x, y and constant parts of the west, north, east and south edges' lines on screen.
uniform mat4 u_edges;

// Neighbours evaluate the same line, so each pixel falls to exactly one of them.
float insideTile() {
  vec4 sides = u_edges[0] * gl_FragCoord.x + u_edges[1] * gl_FragCoord.y + u_edges[2];
  return float(min(sides.x, sides.y) >= 0.0 && max(sides.z, sides.w) < 0.0);
}
`;

interface CanvasOptions {
  /** From Mercator to clip space. */
  matrix: Float64Array;
  /** In device pixels. */
  width: number;
  height: number;
  page?: TileId;
  isAllGround: boolean;
}

/** A flat picture of the ground: the screen over the plane, or one page of the drape. */
export class GroundCanvas {
  /** Whether every pixel shows some part of the map. */
  readonly isAllGround: boolean;
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  /** The square that it shows, unless it is the screen. */
  readonly page: TileId | undefined;
  /** Whether north runs along its columns, without perspective, so that a tile is a rectangle. */
  readonly isUpright: boolean;
  readonly #options: CanvasOptions;
  /** From pixels to Mercator. */
  readonly #inverse: mat3;
  readonly #tileMatrix = new Float64Array(16);
  readonly #edges = new Float32Array(16);
  /** The placed area in tile units, then the frustum's five lines in tile units. */
  readonly #bounds = new Float64Array(4 + 15);

  static ofScreen(
    view: View,
    size: { width: number; height: number },
    copies: boolean,
  ): GroundCanvas {
    const { x, y, metresPerWorld: scale } = view.surface;
    const matrix = new Float64Array(16);
    mat4.scale(matrix, view.matrix, [scale, -scale, 1]);
    mat4.translate(matrix, matrix, [-x, -y, 0]);
    const isOnMap = (corner: number): boolean => {
      const place = view.unproject((corner & 1) * view.width, (corner >> 1) * view.height, 0);
      return Math.abs(place[0] - 0.5) <= (copies ? 3 : 0.5) && Math.abs(place[1] - 0.5) <= 0.5;
    };
    const isAllGround = view.horizonNdcY >= 1 && [0, 1, 2, 3].every(isOnMap);
    return new GroundCanvas({ matrix, width: size.width, height: size.height, isAllGround });
  }

  /** North is at the bottom, so that texture coordinates run as tile units do. */
  static ofPage(page: TileId, side: number): GroundCanvas {
    const scale = 2 * 2 ** page.z;
    const matrix = new Float64Array(16);
    mat4.fromScaling(matrix, [scale, scale, 1]);
    matrix.set([-2 * page.x - 1, -2 * page.y - 1], 12);
    return new GroundCanvas({ matrix, width: side, height: side, page, isAllGround: true });
  }

  private constructor(options: CanvasOptions) {
    const { matrix: m, width, height } = options;
    this.#options = options;
    this.isAllGround = options.isAllGround;
    this.width = width;
    this.height = height;
    this.page = options.page;
    this.isUpright = m[0] > 0 && !m[1] && !m[3] && !m[4] && !m[7];
    const toPixels = Float64Array.from(
      [0, 4, 12].flatMap((at) => [
        ((m[at] + m[at + 3]) * width) / 2,
        ((m[at + 1] + m[at + 3]) * height) / 2,
        m[at + 3],
      ]),
    );
    this.#inverse = mat3.invert(toPixels, toPixels)!;
  }

  /** The screen, moved by up to half a pixel so that the pixels of pictures fall on its own. */
  snapped({ surface, camera, width, height }: View): GroundCanvas {
    const world = WORLD_PIXELS * 2 ** camera.zoom;
    const turn = camera.bearing * RADIANS_PER_DEGREE;
    // The centre of a screen of odd size is the middle of a pixel.
    const [oddX, oddY] = [(width % 2) / 2, (height % 2) / 2];
    const x = surface.x * world + Math.cos(turn) * oddX - Math.sin(turn) * oddY;
    const y = surface.y * world + Math.cos(turn) * oddY - Math.sin(turn) * oddX;
    const shift = (at: number): number => (at - Math.ceil(at - 0.5)) / world;
    const matrix = new Float64Array(16);
    mat4.translate(matrix, this.#options.matrix, [shift(x), shift(y), 0]);
    return new GroundCanvas({ ...this.#options, matrix });
  }

  /** `reach` is how far the tile's content goes past it, in tile widths. */
  shows({ area }: PlacedTile, reach = 0): boolean {
    return !this.page || tilesMeet(area, this.page, reach);
  }

  /** The uniforms that put a tile here. `isVisible` then answers for that tile. */
  place({ id, area }: PlacedTile): Uniforms {
    const { matrix, width, height } = this.#options;
    const size = 2 ** -id.z;
    const m = this.#tileMatrix;
    mat4.translate(m, matrix, [id.x * size, id.y * size, 0]);
    mat4.scale(m, m, [size / EXTENT, size / EXTENT, 1]);

    const areaSize = 2 ** -area.z;
    for (let edge = 0; edge < 4; edge++) {
      const axis = edge & 1;
      const at = ((axis ? area.y : area.x) + (edge >> 1)) * areaSize;
      this.#setEdge(edge, axis, at);
      this.#bounds[edge] = (at / size - (axis ? id.y : id.x)) * EXTENT;
    }
    // Left, right, bottom, top and far: clip w plus or minus x, y or z.
    for (let plane = 0; plane < 5; plane++) {
      const sign = plane & 1 || plane === 4 ? -1 : 1;
      for (let part = 0; part < 3; part++) {
        const column = part === 2 ? 12 : 4 * part;
        this.#bounds[4 + 3 * plane + part] = m[column + 3] + sign * m[column + (plane >> 1)];
      }
    }
    return { u_matrix: m, u_edges: this.#edges, u_halfSize: [width / 2, height / 2] };
  }

  /** On an upright canvas, limits drawing to the pixels of the last placed area. */
  scissor(gl: WebGL2RenderingContext): void {
    const [west, north, east, south] = [0, 1, 2, 3].map((edge) => {
      const at = -this.#edges[8 + edge] / this.#edges[4 * (edge & 1) + edge];
      return Math.min(Math.max(Math.round(at), 0), edge & 1 ? this.height : this.width);
    });
    gl.scissor(west, Math.min(north, south), east - west, Math.abs(south - north));
  }

  /** Whether a box (min x, min y, max x, max y, from `at` on) of the last placed tile can show. */
  isVisible(box: Float32Array, at: number): boolean {
    const bounds = this.#bounds;
    const minX = Math.max(box[at], bounds[0]);
    const minY = Math.max(box[at + 1], bounds[1]);
    const maxX = Math.min(box[at + 2], bounds[2]);
    const maxY = Math.min(box[at + 3], bounds[3]);
    if (minX >= maxX || minY >= maxY) return false;
    for (let i = 4; i < bounds.length; i += 3) {
      const a = bounds[i];
      const b = bounds[i + 1];
      if (a * (a > 0 ? maxX : minX) + b * (b > 0 ? maxY : minY) + bounds[i + 2] <= 0) return false;
    }
    return true;
  }

  #setEdge(edge: number, axis: number, at: number): void {
    const inverse = this.#inverse;
    const a = inverse[axis] - at * inverse[2];
    const b = inverse[3 + axis] - at * inverse[5];
    const length = Math.hypot(a, b);
    this.#edges[edge] = a / length;
    this.#edges[4 + edge] = b / length;
    this.#edges[8 + edge] = (inverse[6 + axis] - at * inverse[8]) / length;
  }
}
