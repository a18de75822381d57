import { Geometry } from '@alpenglow/gl';
import type { Attribute, ProgramSource, Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, type View } from '@alpenglow/projection';
import {
  EXTENT,
  GROUND_SPAN_STRIDE,
  GROUND_VERTEX_BYTES,
  ROWS_PER_CHUNK,
  type GroundMesh,
} from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, PlacedTile, SceneLayer } from '../../frame.ts';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import { GRADE, chunkOf, type LayerTable } from '../../paint/paint-tables.ts';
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

/** How many times its width at the centre a line may be near the camera. */
const MAX_GROWTH = 2;
/** Degrees. Up to here, the default field of view shows no ground that near. */
const GRAZING_PITCH = 70;
/** A row with this many spans is worth a draw of its own, at no higher grade than it needs. */
const HEAVY_ROW = 8 * GROUND_SPAN_STRIDE;

const PLAIN: Variant = { source: VECTOR_PROGRAM, uniforms: {} };

export function groundGeometry({ cache, gpu }: Context, mesh: Buffers): Geometry {
  return cache.obtain(mesh, () => {
    const streams = [{ data: mesh.vertices, stride: GROUND_VERTEX_BYTES, attributes: ATTRIBUTES }];
    return new Geometry(gpu, { streams, indices: mesh.indices });
  });
}

/** On the sphere a pixel is as wide everywhere as at the centre, whose stretch this takes out. */
export function widthScale({ surface }: View, curvature: number = surface.curvature): number {
  return 1 / Math.cosh(curvature * Math.PI * (1 - 2 * surface.y));
}

/** On terrain, MapLibre's lines keep their Mercator widths, and so thin towards the poles. */
export function lineCurvature({ view, terrain }: Frame): number {
  return terrain ? 0 : view.curvature;
}

/** Places a tile on the canvas, and gives the uniforms that size what is drawn in it. */
export function tileUniforms(
  { frame, canvas }: GroundJob,
  tile: PlacedTile,
  curvature: number = lineCurvature(frame),
): Uniforms {
  const { id } = tile;
  const { view } = frame;
  const { zoom } = view.camera;
  const tilePixels = WORLD_PIXELS * 2 ** (zoom - id.z);
  const wholeTilePixels = WORLD_PIXELS * 2 ** (Math.floor(zoom) - id.z);
  const x = id.x * wholeTilePixels;
  const y = id.y * wholeTilePixels;
  const [highX, highY] = [Math.floor(x / 65536), Math.floor(y / 65536)];
  const turn = (curvature * 2 * Math.PI) / 2 ** id.z;
  return {
    ...canvas.place(tile),
    u_pixel: [
      (EXTENT / tilePixels) * widthScale(view, curvature),
      EXTENT / wholeTilePixels,
      1 / frame.pixelRatio,
    ],
    u_corner: [highX, highY, x - highX * 65536, y - highY * 65536],
    u_stretch: [curvature * Math.PI - turn * id.y, -turn / EXTENT],
  };
}

/** Draws the index ranges of one tile that have been gathered, in as few calls as pay. */
class TileDraw {
  /** The highest grade among the gathered ranges. */
  grade: number = GRADE.plain;
  readonly #job: GroundJob;
  readonly #tile: PlacedTile;
  readonly #variant: Variant;
  readonly #uniforms: Uniforms;

  constructor(job: GroundJob, tile: PlacedTile, variant: Variant) {
    this.#job = job;
    this.#tile = tile;
    this.#variant = variant;
    this.#uniforms = tileUniforms(job, tile);
    if (job.canvas.isUpright) job.canvas.scissor(job.context.gpu.gl);
  }

  flush(mesh: Buffers, table: LayerTable, firstRow = 0): void {
    const { context, frame, canvas } = this.#job;
    const { paint, ranges } = context;
    if (ranges.length === 0) return;
    const { ground, features } = this.#tile.data;
    const defines = {
      PER_FEATURE: Boolean(ground?.readsFeatures),
      DASHED: this.grade >= GRADE.dashed,
      TEXTURED: this.grade === GRADE.textured,
      OBLIQUE: !canvas.isUpright,
      GRAZING: !canvas.isUpright && frame.view.camera.pitch > GRAZING_PITCH,
    };
    context.program(this.#variant.source, defines).use(this.#variant.uniforms, this.#uniforms, {
      u_capNearness: MAX_GROWTH / frame.view.distance,
      u_firstRow: firstRow,
      u_features: defines.PER_FEATURE ? paint.featureTable(features!) : undefined,
      u_atlas: paint.atlas.texture,
      Layers: table,
    });
    groundGeometry(context, mesh).drawRanges(ranges);
    this.grade = GRADE.plain;
  }
}

function eachTile(job: GroundJob, { tiles }: Batch, draw: (tile: PlacedTile) => void): void {
  const { gl } = job.context.gpu;
  if (job.canvas.isUpright) gl.enable(gl.SCISSOR_TEST);
  for (const tile of tiles.visible) if (job.canvas.shows(tile)) draw(tile);
  gl.disable(gl.SCISSOR_TEST);
}

export function drawBackground(job: GroundJob, batch: Batch): void {
  const { paint, ranges } = job.context;
  const { row } = batch.layers[0].rows[0];
  const table = paint.layerTable(chunkOf(row), batch.layers, -1);
  if (table.gradeOf(row) === GRADE.blank) return;
  eachTile(job, batch, (tile) => {
    const draw = new TileDraw(job, tile, PLAIN);
    draw.grade = table.gradeOf(row);
    ranges.add(0, SQUARE.indices.length);
    draw.flush(SQUARE, table, row % ROWS_PER_CHUNK);
  });
}

export function drawVectors(job: GroundJob, batch: Batch, variant = PLAIN): void {
  const { context, canvas } = job;
  const { ranges, paint } = context;
  // Tiles that were meshed together share their layers.
  let source: ReadonlyMap<string, SceneLayer> | undefined;
  let built: SceneLayer[] = [];
  eachTile(job, batch, (tile) => {
    const { ground: mesh, layers: tileLayers } = tile.data;
    if (!mesh) return;
    if (tileLayers !== source) {
      source = tileLayers;
      built = batch.layers.flatMap(({ style }) => tileLayers!.get(style.id) ?? []);
    }
    const draw = new TileDraw(job, tile, variant);
    const { spans } = mesh;
    let table: LayerTable | undefined;
    /** Whether the gathered ranges hold a row that a higher grade would slow down. */
    let isHeavy = false;
    for (const layer of built) {
      for (const { row, brush } of layer.rows) {
        const held = mesh.rows.get(row);
        if (!held) continue;
        if (table?.index !== chunkOf(row)) {
          draw.flush(mesh, table!);
          table = paint.layerTable(chunkOf(row), built, mesh.readsFeatures ? tile.id.z : -1);
        }
        const grade = table.gradeOf(row);
        if (grade === GRADE.blank) continue;
        let at = held[0];
        while (at < held[1] && !canvas.isVisible(spans, at + 2)) at += GROUND_SPAN_STRIDE;
        if (at === held[1]) continue;

        const weighs = brush === 'fill' || held[1] - held[0] >= HEAVY_ROW;
        if (grade > draw.grade ? isHeavy : grade < draw.grade && weighs) draw.flush(mesh, table);
        isHeavy = weighs || (isHeavy && ranges.length > 0);
        draw.grade = Math.max(draw.grade, grade);
        for (; at < held[1]; at += GROUND_SPAN_STRIDE) {
          if (canvas.isVisible(spans, at + 2)) ranges.add(spans[at], spans[at + 1]);
        }
      }
    }
    draw.flush(mesh, table!);
  });
}
