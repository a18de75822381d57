import { Texture, type Gpu, type ProgramSource } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import type { Overlay } from '../../tile-content.ts';
import { colorAdjustment } from './color-adjustment.ts';
import { cornerWeights } from './overlay-warp.ts';
import { RASTER_PROGRAM } from './raster-program.ts';

/** Cells across a picture whose lines bend. */
const CELLS = 16;

const vertex = /* glsl */ `
uniform mat4 u_matrix;
// The corners in tile units, and their weights.
uniform vec4 u_xs;
uniform vec4 u_ys;
uniform vec4 u_weights;
uniform float u_perspective;
uniform float u_cells;
out vec2 v_uv;

void main() {
  // An instance is one row of cells.
  v_uv = vec2(gl_VertexID >> 1, gl_InstanceID + (gl_VertexID & 1)) / u_cells;
  vec2 rest = 1.0 - v_uv;
  vec4 sheet = vec4(rest.x * rest.y, v_uv.x * rest.y, v_uv.x * v_uv.y, rest.x * v_uv.y);
  float weight = dot(sheet, u_weights);
  vec4 shares = mix(sheet, sheet * u_weights / weight, u_perspective);
  gl_Position = u_matrix * vec4(dot(shares, u_xs), dot(shares, u_ys), 0.0, 1.0);
  // The rasteriser's own perspective does the warp inside a cell.
  gl_Position *= mix(1.0, weight, u_perspective);
}
`;

const OVERLAY_PROGRAM: ProgramSource = { ...RASTER_PROGRAM, name: 'overlay', vertex };

class PictureTexture extends Texture {
  version = -1;
}

/** Each picture's key in the cache. Its texture is reused while its size stays the same. */
const keys = new WeakMap<Overlay['pixels'], { width: number; height: number }>();

function upload(
  { gl }: Gpu,
  texture: Texture,
  picture: Overlay['pixels']['picture'],
  isTooLarge: boolean,
): void {
  const { width, height } = texture;
  if (isTooLarge) {
    const smaller = new OffscreenCanvas(width, height);
    smaller.getContext('2d')!.drawImage(picture, 0, 0, width, height);
    picture = smaller;
  }
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  try {
    texture.write(picture as ImageBitmap);
  } finally {
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }
  texture.generateMipmaps();
}

function textureOf({ gpu, cache }: Context, pixels: Overlay['pixels']): Texture | undefined {
  const { picture, version } = pixels;
  const size =
    'videoWidth' in picture
      ? [picture.videoWidth, picture.videoHeight]
      : [picture.width, picture.height];
  if (size.includes(0)) return undefined;
  const [width, height] = size.map((side) =>
    Math.min(side, gpu.gl.getParameter(gpu.gl.MAX_TEXTURE_SIZE)),
  );
  let key = keys.get(pixels);
  if (key?.width !== width || key.height !== height) keys.set(pixels, (key = { width, height }));
  const levels = 1 + Math.floor(Math.log2(Math.max(width, height)));
  const options = {
    format: 'RGBA8',
    width,
    height,
    levels,
    filter: 'linear',
    anisotropy: 8,
  } as const;
  const texture = cache.obtain(key, () => new PictureTexture(gpu, options));
  if (texture.version !== version) {
    texture.version = version;
    upload(gpu, texture, picture, width < size[0] || height < size[1]);
  }
  return texture;
}

/** Draws a raster layer whose source is an image, a canvas or a video. */
export function drawOverlay({ context, frame, canvas }: GroundJob, { layers, tiles }: Batch): void {
  const shown = tiles.visible.filter((tile) => canvas.shows(tile));
  const overlay = shown[0]?.data.overlay;
  const texture = overlay && textureOf(context, overlay.pixels);
  if (!overlay || !texture) return;
  const [{ style }] = layers;
  const { camera } = frame.view;
  const { gl } = context.gpu;
  const { weights, perspective } = cornerWeights(overlay);
  const cells = perspective === 1 ? 1 : CELLS;
  const resampling = style.stated('resampling') ? 'resampling' : 'raster-resampling';
  const program = context.program(OVERLAY_PROGRAM);
  program.use({
    u_adjustment: colorAdjustment(style, camera.zoom),
    u_nearest: Number(style.value<string>(resampling, camera) === 'nearest'),
    u_fade: 1,
    u_image: texture,
    u_weights: weights,
    u_perspective: perspective,
    u_cells: cells,
  });
  gl.bindVertexArray(null);
  const [west, , east] = overlay.box;
  for (const tile of shown) {
    const { z, x, y } = tile.id;
    const scale = 2 ** z;
    program.set(canvas.place(tile));
    for (let world = Math.ceil(x / scale - east); world <= (x + 1) / scale - west; world++) {
      program.set({
        u_xs: overlay.xs.map((corner) => ((corner + world) * scale - x) * EXTENT),
        u_ys: overlay.ys.map((corner) => (corner * scale - y) * EXTENT),
      });
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * cells + 2, cells);
    }
  }
}
