import type { StyleLayer } from '@alpenglow/style';
import { EXTENT, POINT, POLYGON, type TileFeature } from '../features/tile-feature.ts';
import { variesByFeature, type RowPaint } from '../paint/row-paint.ts';
import { clipLine, clipRing, isWithin } from './clip.ts';
import { GroundBuffer } from './ground-buffer.ts';
import { LineMesher, type Stroke } from './line-mesher.ts';
import { meshFill } from './mesh-fill.ts';
import { simplify } from './simplify.ts';
import { appendSpans } from './spans.ts';
import {
  OUTLINE,
  STROKE_PROPERTIES,
  strokeOf,
  translationReach,
  type SizedStroke,
} from './stroke-of.ts';
import type { TileJob } from './tile-job.ts';

/** All the fills and lines of one tile, in one buffer. */
export interface GroundMesh {
  vertices: Int8Array;
  indices: Uint16Array | Uint32Array;
  spans: Float32Array;
  /** Where each row's spans start and end in `spans`. */
  rows: Map<number, [start: number, end: number]>;
  /** Whether any vertex names an entry of the feature table. */
  readsFeatures: boolean;
}

/** Tile units; a quarter of a pixel at the largest size at which a tile is drawn. */
const LINE_TOLERANCE = 2;
/** Geometry runs this far past the tile, so that the shader's clip is what ends it. */
const FILL_MARGIN = 32;
/** Keeps every vertex within 16 bits. */
const MAX_MARGIN = 2 * EXTENT;

export class GroundMeshBuilder {
  readonly #job: TileJob;
  readonly #buffer = new GroundBuffer();
  readonly #lines = new LineMesher(this.#buffer);
  readonly #spans: number[] = [];
  readonly #rows: GroundMesh['rows'] = new Map();
  #readsFeatures = false;

  constructor(job: TileJob) {
    this.#job = job;
  }

  /** Adds a fill or line layer, given its rows. */
  add(layer: StyleLayer, rows: readonly RowPaint[]): void {
    const features = this.#job.featuresOf(layer).filter(({ type }) => type !== POINT);
    if (features.length === 0) return;
    const moved = translationReach(layer, this.#job.zoom);
    for (const paint of rows) {
      const first = this.#buffer.indexCount;
      const reach =
        paint.brush === 'fill'
          ? this.#addFills(features, paint, moved)
          : this.#addLines(features, paint, moved);
      if (this.#buffer.indexCount === first) continue;
      const start = this.#spans.length;
      this.#readsFeatures ||= variesByFeature(paint);
      const anyOrder = !variesByFeature(paint) && !layer.stated('line-pattern');
      appendSpans(this.#spans, this.#buffer, { first, reach, anyOrder });
      this.#rows.set(paint.row, [start, this.#spans.length]);
    }
  }

  finish(): GroundMesh | undefined {
    if (this.#rows.size === 0) return undefined;
    return {
      ...this.#buffer.finish(),
      spans: new Float32Array(this.#spans),
      rows: this.#rows,
      readsFeatures: this.#readsFeatures,
    };
  }

  /** Calls back with the rings of each part near the tile, with the pen set to its paint. */
  #eachPart(
    feature: TileFeature,
    paint: RowPaint,
    margin: number,
    visit: (rings: number[][]) => void,
  ): void {
    const { window, table } = this.#job;
    let reference: number | undefined;
    for (const part of feature.parts) {
      if (!window.meets(part, margin)) continue;
      this.#buffer.pen.paint = reference ??= table.add(paint, this.#job.scopeOf(feature));
      visit(part.rings.map((ring) => window.convert(ring)));
    }
  }

  #addFills(features: TileFeature[], paint: RowPaint, moved: number): number {
    const margin = Math.min(FILL_MARGIN + moved, MAX_MARGIN);
    const fill = (rings: number[][]): void => {
      const [outer, ...holes] = rings.map((ring) => clipRing(ring, -margin, EXTENT + margin));
      meshFill(this.#buffer, [outer, ...holes.filter((hole) => hole.length >= 6)]);
    };
    for (const feature of features) this.#eachPart(feature, paint, margin, fill);
    return moved;
  }

  #addLines(features: TileFeature[], paint: RowPaint, moved: number): number {
    const { layer } = paint.shared;
    const isOutline = paint.brush === 'outline';
    if (isOutline && !this.#isAntialiased(layer)) return 0;
    const varies = !isOutline && STROKE_PROPERTIES.some((name) => layer.isPerFeature(name));
    let stroke: SizedStroke | undefined = isOutline ? OUTLINE : undefined;
    let reach = 0;
    for (const feature of features) {
      if (varies || !stroke) stroke = strokeOf(layer, this.#job.scopeOf(feature));
      if (stroke.halfWidth === 0) continue;
      const margin = Math.min(stroke.reach + moved, MAX_MARGIN);
      reach = Math.max(reach, margin);
      this.#eachPart(feature, paint, margin, (rings) => {
        for (const ring of rings) this.#addLine(ring, stroke!, margin, feature.type === POLYGON);
      });
    }
    return reach;
  }

  #isAntialiased(layer: StyleLayer): boolean {
    const { zoom } = this.#job;
    return [zoom, zoom + 1].some((at) => layer.value<boolean>('fill-antialias', { zoom: at }));
  }

  #addLine(line: number[], stroke: Stroke, margin: number, isRing: boolean): void {
    if (line.length < 4) return;
    if (isRing && (line[0] !== line.at(-2) || line[1] !== line.at(-1))) line.push(line[0], line[1]);
    if (isWithin(line, -margin, EXTENT + margin)) {
      this.#lines.add({ points: simplify(line, LINE_TOLERANCE), start: 0 }, stroke, isRing);
      return;
    }
    const stretches = clipLine(line, -margin, EXTENT + margin);
    // A cut ring has no ends inside the tile: its last stretch runs on into its first.
    if (isRing && stretches.length > 1 && stretches[0].start === 0) {
      const first = stretches.shift()!;
      const last = stretches.at(-1)!;
      last.points = last.points.concat(first.points);
    }
    for (const { points, start } of stretches) {
      this.#lines.add({ points: simplify(points, LINE_TOLERANCE), start }, stroke, false);
    }
  }
}
