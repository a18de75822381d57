import { Texture, type Gpu, type Program } from '@alpenglow/gl';
import { along, cross, dot, normalize, type Vec3 } from '@alpenglow/projection';
import type { Context } from '../context.ts';
import type { Frame, StyleImage } from '../frame.ts';
import { CORNERS, KINDS } from './shape-program.ts';
import type { Shape } from './shapes.ts';
import { spriteAxes } from './sprite-axes.ts';

const WHITE: StyleImage = {
  width: 1,
  height: 1,
  pixelRatio: 1,
  data: Uint8Array.of(255, 255, 255, 255),
};

class ImageTexture extends Texture {
  #version: number | undefined = NaN;

  constructor(gpu: Gpu, { width, height }: StyleImage) {
    const levels = 1 + Math.floor(Math.log2(Math.max(width, height)));
    super(gpu, { format: 'RGBA8', width, height, levels, filter: 'linear' });
  }

  follow({ data, version, sdf }: StyleImage): this {
    if (version === this.#version) return this;
    this.#version = version;
    // A distance field has its edge at three quarters.
    const alphaAt = (at: number): number => (sdf ? 16 * (data[at | 3] - 184) : data[at | 3]);
    const premultiplied = new Uint8ClampedArray(data.length).map((_, at) =>
      sdf || at % 4 === 3 ? alphaAt(at) : (data[at] * alphaAt(at)) / 255,
    );
    this.write(premultiplied);
    this.generateMipmaps();
    return this;
  }
}

/** Both edges of a line, a pair for each of its points. */
function ribbon(directions: Vec3[], halfWidth: number): Vec3[] {
  return directions.flatMap((direction, i) => {
    const onwards = along(directions[i + 1] ?? direction, directions[i - 1] ?? direction, -1);
    const aside = normalize(cross(direction, onwards));
    return [along(direction, aside, -halfWidth), along(direction, aside, halfWidth)];
  });
}

export function drawShape(
  { gpu, cache }: Context,
  { view, pixelRatio }: Frame,
  { program, shape, image }: { program: Program; shape: Shape; image: StyleImage | undefined },
): void {
  const { directions, object, towardsSun } = shape;
  const [middle] = directions;
  let corners: Vec3[];
  if (directions.length > 1) {
    // The edge fades over one pixel.
    corners = ribbon(directions, (object.width + 1 / pixelRatio) / 2 / view.focalLength);
    program.set({ u_kind: KINDS.line });
  } else {
    const { right, top, halfWidth, halfHeight } = spriteAxes(shape, view, image);
    corners = [-halfHeight, halfHeight].flatMap((up) =>
      [-halfWidth, halfWidth].map((across) => along(along(middle, right, across), top, up)),
    );
    program.set({
      u_kind: image ? KINDS.image : towardsSun ? KINDS.moon : KINDS.disc,
      u_moonlight: towardsSun && [
        dot(towardsSun, right),
        dot(towardsSun, top),
        -dot(towardsSun, middle),
      ],
    });
  }
  const shown = image ?? WHITE;
  const texture = cache.obtain(shown, () => new ImageTexture(gpu, shown)).follow(shown);
  program.set({ u_color: object.color, u_image: texture });
  const { gl } = gpu;
  for (let first = 0; first < corners.length - 2; first += CORNERS - 2) {
    const strip = corners.slice(first, first + CORNERS);
    program.set({ u_corners: strip.flat() });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, strip.length);
  }
}
