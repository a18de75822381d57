import type { StyleLayer } from '@alpenglow/style';
import { EXTENT, POINT, POLYGON, type Ring, type TileFeature } from '../features/tile-feature.ts';
import { variesByFeature, type RowPaint } from '../paint/row-paint.ts';
import { hasGradient } from '../paint/paint-texture.ts';
import { clipRing } from './clip.ts';
import { GroundBuffer } from './ground-buffer.ts';
import { LineMesher } from './line-mesher.ts';
import { meshFill } from './mesh-fill.ts';
import { meshHeatArea, meshHeatLine } from './mesh-heat.ts';
import { meshLine } from './mesh-line.ts';
import { roundCorners } from './round-corners.ts';
import { simplify } from './simplify.ts';
import { appendSpans, type SpanOptions } from './spans.ts';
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

/** Tile units by which a heatmap's lines may be simplified for each pixel of its radius. */
const HEAT_TOLERANCE = 0.5;
/** Geometry runs this far past the tile, so that the shader's clip is what ends it. */
const FILL_MARGIN = 32;
/** Keeps every vertex within 16 bits. */
const MAX_MARGIN = 2 * EXTENT;
const ROUNDING = 'fill-rounded-corner-distance';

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
      const isPictured = layer.stated('line-pattern') || layer.stated('line-gradient');
      this.#endRow(paint, { first, reach, anyOrder: !variesByFeature(paint) && !isPictured });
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

  /** Adds the features that a heatmap spreads as lines or areas, and gives the rest. */
  addHeat(layer: StyleLayer, [line, area]: readonly RowPaint[]): readonly TileFeature[] {
    const job = this.#job;
    const features = job.featuresOf(layer);
    const mode = layer.value<string>('heatmap-geometry-mode', job.scopeOf());
    if (mode === 'point') return features;
    for (const paint of [line, area]) {
      const first = this.#buffer.indexCount;
      for (const feature of features) {
        const isArea = feature.type === POLYGON && mode === 'polygon';
        if (feature.type === POINT || isArea !== (paint === area)) continue;
        const tolerance = layer.value('heatmap-radius', job.scopeOf(feature)) * HEAT_TOLERANCE;
        this.#eachPart(feature, paint, 0, (rings) => {
          const simple = rings.map((ring) => simplify(ring, tolerance));
          if (isArea) meshHeatArea(this.#buffer, simple);
          else for (const ring of simple) meshHeatLine(this.#buffer, ring);
        });
      }
      this.#endRow(paint, { first, reach: 0, anyOrder: false });
    }
    return features.filter(({ type }) => type === POINT);
  }

  #endRow(paint: RowPaint, options: SpanOptions): void {
    if (this.#buffer.indexCount === options.first) return;
    const start = this.#spans.length;
    this.#readsFeatures ||= variesByFeature(paint);
    appendSpans(this.#spans, this.#buffer, options);
    this.#rows.set(paint.row, [start, this.#spans.length]);
  }

  /** Calls back with the rings of each part near the tile, with the pen set to its paint. */
  #eachPart(
    feature: TileFeature,
    paint: RowPaint,
    margin: number,
    visit: (rings: number[][]) => void,
  ): void {
    const { window, table } = this.#job;
    const { layer } = paint.shared;
    const rounding = layer.stated(ROUNDING) && layer.value(ROUNDING, this.#job.scopeOf());
    const convert = (ring: Ring): number[] =>
      rounding
        ? roundCorners(window.convert(ring), +rounding * window.unitsPerMetre, window.sourceSquare)
        : window.convert(ring);
    let reference: number | undefined;
    for (const part of feature.parts) {
      if (!window.meets(part, margin)) continue;
      this.#buffer.pen.paint = reference ??= table.add(paint, this.#job.scopeOf(feature));
      visit(part.rings.map(convert));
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
    const isGradient = hasGradient(layer);
    let reach = 0;
    for (const feature of features) {
      if (varies || !stroke) stroke = strokeOf(layer, this.#job.scopeOf(feature));
      if (stroke.halfWidth === 0) continue;
      const margin = Math.min(stroke.reach + moved, MAX_MARGIN);
      reach = Math.max(reach, margin);
      const isRing = feature.type === POLYGON;
      const span = isGradient ? (feature.lineSpan ?? [0, 1]) : undefined;
      const options = { stroke, margin, isRing, span, isCut: this.#job.window.scale > 1 };
      this.#eachPart(feature, paint, margin, (rings) => {
        for (const ring of rings) meshLine(this.#lines, ring, options);
      });
    }
    return reach;
  }

  #isAntialiased(layer: StyleLayer): boolean {
    const { zoom } = this.#job;
    return [zoom, zoom + 1].some((at) => layer.value<boolean>('fill-antialias', { zoom: at }));
  }
}
