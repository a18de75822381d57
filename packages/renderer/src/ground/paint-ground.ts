import { OPACITY_AT, PAINT_FLOATS, writePaint } from '@alpenglow/tiles';
import { drawContactShadows } from '../layers/extrusion/contact-shadows.ts';
import { drawRaster } from '../layers/raster/draw-raster.ts';
import { drawBackground, drawVectors } from '../layers/vector/draw-vectors.ts';
import { rareParts } from '../rare-parts.ts';
import { stateOf, type Batch, type GroundJob } from './batches.ts';

const DRAW: Record<Batch['kind'], (job: GroundJob, batch: Batch) => void> = {
  background: drawBackground,
  raster: drawRaster,
  vector: drawVectors,
  contact: drawContactShadows,
  custom: (job, batch) => rareParts.custom?.drape(job, batch),
  gradient: (job, batch) => rareParts.gradient?.drawGradient(job, batch),
  heatmap: (job, batch) => rareParts.heatmap?.drawHeatmap(job, batch),
  relief: (job, batch) => rareParts.relief?.drawRelief(job, batch),
};

/** Draws batches over what the bound target holds. */
export function drawGround(job: GroundJob, batches: readonly Batch[]): void {
  for (const batch of batches) {
    job.context.gpu.setState(stateOf(batch));
    const draw = DRAW[batch.kind];
    if (batch.compositing) rareParts.composite?.composite(job, batch, () => draw(job, batch));
    else draw(job, batch);
  }
}

/** Clears the bound target and draws batches. A plain background at the bottom is only a clear. */
export function paintGround(job: GroundJob, batches: readonly Batch[]): void {
  const { context, frame, canvas } = job;
  const isLit = Boolean(frame.environment.sun);
  const [first] = batches;
  const isPlain =
    first?.kind === 'background' && !first.layers[0].style.stated('background-pattern');
  const isCleared = isPlain && (canvas.isAllGround || isLit);

  const paint = new Float32Array(PAINT_FLOATS);
  if (isCleared) writePaint(paint, 0, first.layers[0].rows[0].shared, frame.view.camera);
  const color = paint.slice(0, 4).map((value) => value * paint[OPACITY_AT]);
  if (isLit) {
    // Lit ground is opaque: what no layer covers is white.
    const alpha = color[3];
    for (let i = 0; i < 3; i++) color[i] += 1 - alpha;
    color[3] = alpha * (first?.emissive ?? 0);
  }
  context.gpu.clear({ color });
  drawGround(job, isCleared ? batches.slice(1) : batches);
}
