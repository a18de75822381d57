import { SCREEN_VERTEX_GLSL, Texture, drawScreen, type ProgramSource } from '@alpenglow/gl';
import { metresPerWorld, tileKey } from '@alpenglow/projection';
import type { PlacedTile } from '../../frame.ts';
import type { GroundJob } from '../../ground/batches.ts';
import { TextureTarget, scratch } from '../../ground/offscreen.ts';
import { PADDING, paddedHeights } from './padded-heights.ts';

/** A slope texel holds 128 / 255 plus the slope over this. */
export const SLOPE_RANGE = 8;

const fragment = /* glsl */ `
uniform sampler2D u_heights;
uniform float u_perTexel;
out vec4 color;

// Horn's weighted differences, towards the east and the south.
void main() {
  vec2 rise = vec2(0.0);
  for (int i = 0; i < 9; i++) {
    ivec2 tap = ivec2(i % 3, i / 3);
    vec2 way = vec2(tap - 1);
    rise += texelFetch(u_heights, ivec2(gl_FragCoord.xy) + tap, 0).r * way * (2.0 - abs(way.yx));
  }
  color = vec4(rise / 8.0 * u_perTexel / ${SLOPE_RANGE}.0 + 128.0 / 255.0, 0.0, 1.0);
}
`;

const SLOPE_PROGRAM: ProgramSource = { name: 'slope', vertex: SCREEN_VERTEX_GLSL, fragment };

class HeightTexture extends Texture {
  revision = -1;
}

class SlopeTarget extends TextureTarget {
  revision = -1;
}

/** MapLibre steepens coarse tiles, whose slopes would hardly show. */
function boostAt(zoom: number): number {
  const rate = zoom < 2 ? 0.4 : zoom < 4.5 ? 0.35 : 0.3;
  return 2 ** (rate * Math.max(15 - zoom, 0));
}

function heightsOf({ id, data }: PlacedTile, all: readonly PlacedTile[]): Float32Array {
  return paddedHeights(data.dem!, (east, south) => {
    const key = tileKey({ z: id.z, x: id.x + east, y: id.y + south });
    return all.find((other) => other.id.z === id.z && tileKey(other.id) === key)?.data.dem;
  });
}

function heightShape({ data }: PlacedTile) {
  const side = data.dem!.size + 2 * PADDING;
  return { format: 'R32F', width: side, height: side } as const;
}

/** A tile's heights, with a rim of `PADDING` from those of `all` that lie around it. */
export function heightTexture(
  job: GroundJob,
  tile: PlacedTile,
  all: readonly PlacedTile[],
): Texture {
  const { cache, gpu } = job.context;
  const { dem, revision = 0 } = tile.data;
  const texture = cache.obtain(dem!, () => new HeightTexture(gpu, heightShape(tile)));
  if (texture.revision !== revision) texture.write(heightsOf(tile, all));
  texture.revision = revision;
  return texture;
}

/** A tile's slopes in Mercator, with a rim of one texel. Making them changes program and state. */
export function slopeTexture(
  job: GroundJob,
  tile: PlacedTile,
  all: readonly PlacedTile[],
): Texture {
  const { context } = job;
  const { id, data } = tile;
  const { size } = data.dem!;
  const shape = { format: 'RG8', width: size + 2, height: size + 2, filter: 'linear' } as const;
  const slopes = context.cache.obtain(data, () => new SlopeTarget(context.gpu, shape));
  if (slopes.revision === (data.revision ?? 0)) return slopes.texture;
  slopes.revision = data.revision ?? 0;
  const { texture } = scratch(job, 'heights', heightShape(tile));
  texture.write(heightsOf(tile, all));
  return slopes.paint(job, () => {
    context.gpu.setState({});
    context.program(SLOPE_PROGRAM).use({
      u_heights: texture,
      u_perTexel: (boostAt(id.z) * size * 2 ** id.z) / metresPerWorld(0.5),
    });
    drawScreen(context.gpu);
  });
}
