import type { Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, type TileId } from '@alpenglow/projection';
import { EXTENT, arrowOf, hasGradient } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer } from '../../frame.ts';
import { colorRamp } from '../../paint/color-ramp.ts';
import { chunkOf } from '../../paint/paint-tables.ts';
import { emissiveOf } from '../../paint/write-row.ts';
import type { Scene } from '../../scene-glsl.ts';
import type { ShadeTextures } from '../../surface/shade-textures.ts';
import { areaIn, tileOnSurface } from '../circle/point-geometry.ts';
import { INDICES_PER_SEGMENT, RaisedGeometry } from './raised-geometry.ts';
import { RAISED_PROGRAM } from './raised-program.ts';
import { SHADE_CELLS } from './raised-vertex.ts';

interface RaisedJob {
  context: Context;
  frame: Frame;
  scene: Scene;
  shades: ShadeTextures;
}

export function followTerrain({ cache }: Context, { terrain }: Frame): void {
  if (!terrain?.changed.length) return;
  for (const geometry of cache.all(RaisedGeometry)) {
    if (terrain.changed.some((id) => terrain.field.isAlteredBy(id, geometry.id)))
      geometry.standsOn = undefined;
  }
}

function shadeWindows({ frame, shades }: RaisedJob, { z, x, y }: TileId): number[] {
  return Array.from({ length: SHADE_CELLS ** 2 }, (_, i) => ({
    z: z + Math.log2(SHADE_CELLS),
    x: x * SHADE_CELLS + (i % SHADE_CELLS),
    y: y * SHADE_CELLS + Math.floor(i / SHADE_CELLS),
  })).flatMap((cell) => shades.windowOf(frame.terrain?.shade.containing(cell), cell));
}

function viewUniforms({ context, frame }: RaisedJob): Uniforms {
  const { view, terrain, pixelRatio } = frame;
  const { drawingBufferWidth, drawingBufferHeight } = context.gpu.gl;
  return {
    u_exaggeration: terrain?.exaggeration ?? 1,
    u_viewer: view.eye,
    u_halfSize: [drawingBufferWidth / 2, drawingBufferHeight / 2],
    u_lens: [view.near, view.distance, view.focalLength, pixelRatio],
  };
}

/** Draws line layers that stand in the scene. The ground and buildings hide them. */
export function drawRaised(job: RaisedJob, layers: readonly FrameLayer[]): void {
  const { context, frame, scene } = job;
  const { cache, gpu, paint, ranges } = context;
  const { camera } = frame.view;
  const shared = viewUniforms(job);
  gpu.setState({ blend: 'over', depth: 'test' });
  for (const { layer, tiles } of layers) {
    const value = (name: string): number => layer.style.value(`line-${name}`, camera);
    const GRADIENT = hasGradient(layer.style);
    const { inradius, tip, wing } = arrowOf('both', value('arrow-width'), value('arrow-length'))!;
    for (const { id, area, data } of tiles.visible) {
      const { raised: mesh, features } = data;
      const built = data.layers?.get(layer.style.id);
      const held = built && mesh?.rows.get(built.firstRow);
      if (!held) continue;
      const PER_FEATURE = mesh!.readsFeatures;
      const geometry = cache.obtain(mesh!, () => new RaisedGeometry(gpu, id, mesh!));
      geometry.standOn(frame.terrain?.field ?? null);
      const wholeTilePixels = WORLD_PIXELS * 2 ** (Math.floor(camera.zoom) - id.z);
      const program = context.program(RAISED_PROGRAM, { ...scene.defines, GRADIENT, PER_FEATURE });
      program.use(scene.uniforms, shared, {
        u_points: geometry.points,
        u_tile: tileOnSurface(frame.view, id),
        u_area: areaIn(id, area),
        u_arrow: [inradius, tip, wing],
        u_layer: [EXTENT / wholeTilePixels, value('layer-opacity'), emissiveOf(layer, camera.zoom)],
        u_shadeWindows: scene.defines.LIT ? shadeWindows(job, id) : undefined,
        u_ramp: GRADIENT ? colorRamp(context, layer.style) : undefined,
        u_features: PER_FEATURE ? paint.featureTable(features!) : undefined,
        Layers: paint.layerTable(chunkOf(built.firstRow), [built], PER_FEATURE ? id.z : -1),
        u_atlas: paint.atlas.texture,
      });
      ranges.add(held[0] * INDICES_PER_SEGMENT, (held[1] - held[0]) * INDICES_PER_SEGMENT);
      geometry.drawRanges(ranges);
    }
  }
}
