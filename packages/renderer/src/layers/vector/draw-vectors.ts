import { Geometry } from '@alpenglow/gl';
import type { Attribute, Program, ProgramSource, Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, type View } from '@alpenglow/projection';
import {
  EXTENT,
  GROUND_SPAN_STRIDE,
  GROUND_VERTEX_BYTES,
  ROWS_PER_CHUNK,
  type GroundMesh,
} from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { PlacedTile, SceneLayer } from '../../frame.ts';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import { chunkOf } from '../../paint/paint-tables.ts';
import { VECTOR_PROGRAM } from './vector-program.ts';

const ATTRIBUTES: Attribute[] = [
  { location: 0, size: 4, type: 'SHORT', offset: 0 },
  { location: 1, size: 1, type: 'FLOAT', offset: 8 },
  { location: 2, size: 1, type: 'UNSIGNED_INT', offset: 12, as: 'integer' },
  { location: 3, size: 4, type: 'BYTE', offset: 16 },
];

type Buffers = Pick<GroundMesh, 'vertices' | 'indices'>;

/** A fill that covers a tile, and a little more. */
const SQUARE: Buffers = /* @__PURE__ */ (() => {
  const shorts = new Int16Array(2 * GROUND_VERTEX_BYTES);
  for (let corner = 0; corner < 4; corner++) {
    const place = [corner & 1, corner >> 1].map((far) => (far ? EXTENT + 32 : -32));
    shorts.set(place, (corner * GROUND_VERTEX_BYTES) / 2);
  }
  return { vertices: new Int8Array(shorts.buffer), indices: Uint16Array.of(0, 1, 2, 2, 1, 3) };
})();

/** A program that reads ground vertices, and the uniforms that it adds. */
interface Variant {
  source: ProgramSource;
  uniforms: Uniforms;
}

const PLAIN: Variant = { source: VECTOR_PROGRAM, uniforms: {} };

export function groundGeometry({ cache, gpu }: Context, mesh: Buffers): Geometry {
  return cache.obtain(mesh, () => {
    const streams = [{ data: mesh.vertices, stride: GROUND_VERTEX_BYTES, attributes: ATTRIBUTES }];
    return new Geometry(gpu, { streams, indices: mesh.indices });
  });
}

/** On the sphere a pixel is as wide everywhere as at the centre, whose stretch this takes out. */
export function widthScale({ surface }: View): number {
  return 1 / Math.cosh(surface.curvature * Math.PI * (1 - 2 * surface.y));
}

/** Places a tile on the canvas, and gives the uniforms that size what is drawn in it. */
export function tileUniforms({ frame, canvas }: GroundJob, tile: PlacedTile): Uniforms {
  const { id } = tile;
  const { view } = frame;
  const { zoom } = view.camera;
  const tilePixels = WORLD_PIXELS * 2 ** (zoom - id.z);
  const wholeTilePixels = WORLD_PIXELS * 2 ** (Math.floor(zoom) - id.z);
  const x = id.x * wholeTilePixels;
  const y = id.y * wholeTilePixels;
  const [highX, highY] = [Math.floor(x / 65536), Math.floor(y / 65536)];
  const turn = (view.curvature * 2 * Math.PI) / 2 ** id.z;
  return {
    ...canvas.place(tile),
    u_pixel: [
      (EXTENT / tilePixels) * widthScale(view),
      EXTENT / wholeTilePixels,
      1 / frame.pixelRatio,
    ],
    u_corner: [highX, highY, x - highX * 65536, y - highY * 65536],
    u_stretch: [view.curvature * Math.PI - turn * id.y, -turn / EXTENT],
  };
}

function useTile(job: GroundJob, tile: PlacedTile, { source, uniforms } = PLAIN): Program {
  const { context } = job;
  const { ground, features } = tile.data;
  const program = context.program(source, { PER_FEATURE: Boolean(ground?.readsFeatures) });
  program.use(uniforms, tileUniforms(job, tile), {
    u_features: ground?.readsFeatures ? context.paint.featureTable(features!) : undefined,
    u_firstRow: 0,
  });
  return program;
}

export function drawBackground(job: GroundJob, { layers, tiles }: Batch): void {
  const { context, canvas } = job;
  const { row } = layers[0].rows[0];
  for (const tile of tiles.visible) {
    if (!canvas.shows(tile)) continue;
    useTile(job, tile).set({
      Layers: context.paint.layerTable(chunkOf(row), layers, -1),
      u_atlas: context.paint.atlas.texture,
      u_firstRow: row % ROWS_PER_CHUNK,
    });
    groundGeometry(context, SQUARE).draw();
  }
}

export function drawVectors(job: GroundJob, { layers, tiles }: Batch, variant?: Variant): void {
  const { context, canvas } = job;
  const { ranges, paint } = context;
  // Tiles that were meshed together share their layers.
  let source: ReadonlyMap<string, SceneLayer> | undefined;
  let built: SceneLayer[] = [];
  for (const tile of tiles.visible) {
    const { ground: mesh, layers: tileLayers } = tile.data;
    if (!mesh || !canvas.shows(tile)) continue;
    if (tileLayers !== source) {
      source = tileLayers;
      built = layers.flatMap(({ style }) => tileLayers!.get(style.id) ?? []);
    }
    const program = useTile(job, tile, variant);
    let chunk = -1;
    const flush = (): void => {
      if (ranges.length === 0) return;
      program.set({
        Layers: paint.layerTable(chunk, built, mesh.readsFeatures ? tile.id.z : -1),
        u_atlas: paint.atlas.texture,
      });
      groundGeometry(context, mesh).drawRanges(ranges);
    };
    const { spans } = mesh;
    for (const layer of built) {
      for (const { row } of layer.rows) {
        const held = mesh.rows.get(row);
        if (!held) continue;
        if (chunkOf(row) !== chunk) flush();
        chunk = chunkOf(row);
        for (let at = held[0]; at < held[1]; at += GROUND_SPAN_STRIDE) {
          if (canvas.isVisible(spans, at + 2)) ranges.add(spans[at], spans[at + 1]);
        }
      }
    }
    flush();
  }
}
