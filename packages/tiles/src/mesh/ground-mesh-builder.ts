import type { StyleLayer } from '@alpenglow/style';
import { EXTENT, POINT, POLYGON, type TileFeature } from '../features/tile-feature.ts';
import { variesByFeature, type RowPaint } from '../paint/row-paint.ts';
import { hasGradient } from '../paint/paint-texture.ts';
import { clipRing } from './clip.ts';
import { fillShapes, type FillShape } from './fill-shapes.ts';
import { GroundBuffer } from './ground-buffer.ts';
import { LineMesher } from './line-mesher.ts';
import { meshFill } from './mesh-fill.ts';
import { meshLine } from './mesh-line.ts';
import { meshSmallPolygon } from './small-polygon.ts';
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

/** Geometry runs this far past the tile, so that the shader's clip is what ends it. */
const FILL_MARGIN = 32;
/** Keeps every vertex within 16 bits. */
const MAX_MARGIN = 2 * EXTENT;
/** From pole to pole, a line has at least this many segments. */
const WORLD_BANDS = 32;
/** Square tile units a coordinate. Up to here, shading an outline's inside costs less than strips. */
const HOLLOW_AREA = 2000;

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
    if (layer.type === 'fill') this.#addFills(features, rows, moved);
    else this.#addRow(rows[0], () => this.#addLines(features, rows[0], moved));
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
      this.#addRow(paint, () => {
        for (const feature of features) {
          const isArea = feature.type === POLYGON && mode === 'polygon';
          if (feature.type === POINT || isArea !== (paint === area)) continue;
          const radius = layer.value('heatmap-radius', job.scopeOf(feature));
          this.#eachPart(feature, paint, 0, (rings) =>
            job.rare!.meshHeat(this.#buffer, rings, { radius, isArea }),
          );
        }
        return 0;
      });
    }
    return features.filter(({ type }) => type === POINT);
  }

  /** `mesh` adds a row's triangles, and gives the tile units by which the shader may move them. */
  #addRow(paint: RowPaint, mesh: () => number): void {
    const first = this.#buffer.indexCount;
    const reach = mesh();
    if (this.#buffer.indexCount === first) return;
    const { layer } = paint.shared;
    const isPictured = layer.stated('line-pattern') || layer.stated('line-gradient');
    const start = this.#spans.length;
    this.#readsFeatures ||= variesByFeature(paint);
    // One colour blends alike in any order, whatever the widths and opacities.
    const hasColors = paint.texturePerFeature || paint.perFeature.fields.some(([, at]) => at === 0);
    const anyOrder = !hasColors && !isPictured;
    appendSpans(this.#spans, this.#buffer, { first, reach, anyOrder });
    this.#rows.set(paint.row, [start, this.#spans.length]);
  }

  #dipPen(paint: RowPaint, feature: TileFeature): void {
    this.#buffer.pen.paint = this.#job.table.add(paint, this.#job.scopeOf(feature));
  }

  /** Calls back with the rings of each part near the tile, with the pen set to its paint. */
  #eachPart(
    feature: TileFeature,
    paint: RowPaint,
    margin: number,
    visit: (rings: number[][]) => void,
  ): void {
    const { window } = this.#job;
    const parts = feature.parts.filter((part) => window.meets(part, margin));
    if (parts.length > 0) this.#dipPen(paint, feature);
    for (const { rings } of parts) visit(rings.map((ring) => window.convert(ring)));
  }

  #addFills(features: TileFeature[], [inside, outline]: readonly RowPaint[], moved: number): void {
    const buffer = this.#buffer;
    const { layer } = inside.shared;
    const { zoom } = this.#job;
    const margin = Math.min(FILL_MARGIN + moved, MAX_MARGIN);
    const isSmooth = [zoom, zoom + 1].some((at) => layer.value('fill-antialias', { zoom: at }));
    const hasOwnOutline = Boolean(layer.stated('fill-outline-color'));
    const shapes = fillShapes(this.#job, layer, { features, margin, isSmooth });
    const addShapes = (
      paint: RowPaint,
      some: FillShape[],
      mesh: (shape: FillShape) => void,
    ): void =>
      this.#addRow(paint, () => {
        for (const [index, shape] of some.entries()) {
          if (shape.feature !== some[index - 1]?.feature) this.#dipPen(paint, shape.feature);
          mesh(shape);
        }
        return margin;
      });

    addShapes(inside, shapes, ({ rings, small }) => {
      if (small && !hasOwnOutline) return meshSmallPolygon(buffer, small);
      const [outer, ...holes] = rings.map((ring) => clipRing(ring, -margin, EXTENT + margin));
      meshFill(buffer, [outer, ...holes.filter((hole) => hole.length >= 6)]);
    });
    if (!isSmooth) return;
    const outlined = hasOwnOutline ? shapes : shapes.filter(({ small }) => !small);
    addShapes(outline, outlined, ({ feature, rings, small }) => {
      if (small && small.area < HOLLOW_AREA * small.ring.length) {
        return meshSmallPolygon(buffer, small);
      }
      const options = { stroke: OUTLINE, margin, isRing: feature.type === POLYGON };
      for (const ring of rings) meshLine(this.#lines, ring, options);
    });
  }

  #addLines(features: TileFeature[], paint: RowPaint, moved: number): number {
    const { layer } = paint.shared;
    const varies = STROKE_PROPERTIES.some((name) => layer.isPerFeature(name));
    const isGradient = hasGradient(layer);
    const { restartsDashes, rare } = this.#job;
    const maxRise = (EXTENT * 2 ** this.#job.zoom) / WORLD_BANDS;
    let stroke: SizedStroke | undefined;
    let reach = 0;
    for (const feature of features) {
      if (varies || !stroke) stroke = strokeOf(layer, this.#job.scopeOf(feature), rare);
      if (stroke.halfWidth === 0) continue;
      const margin = Math.min(stroke.reach + moved, MAX_MARGIN);
      reach = Math.max(reach, margin);
      const isRing = feature.type === POLYGON;
      const span = isGradient ? (feature.lineSpan ?? [0, 1]) : undefined;
      const options = { stroke, margin, isRing, span, restartsDashes, maxRise };
      this.#eachPart(feature, paint, margin, (rings) => {
        for (const ring of rings) meshLine(this.#lines, ring, options);
      });
    }
    return reach;
  }
}
