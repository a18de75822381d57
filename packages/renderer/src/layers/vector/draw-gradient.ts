import type { ProgramSource } from '@alpenglow/gl';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import { RAMP_GLSL, colorRamp } from '../../paint/color-ramp.ts';
import { drawVectors } from './draw-vectors.ts';
import { VECTOR_PROGRAM } from './vector-program.ts';

const GRADIENT_PROGRAM: ProgramSource = {
  name: 'gradient',
  vertex: `#define GRADIENT\n${VECTOR_PROGRAM.vertex}`,
  fragment: `#define GRADIENT\n${RAMP_GLSL}${VECTOR_PROGRAM.fragment}`,
};

export function drawGradient(job: GroundJob, batch: Batch): void {
  const uniforms = { u_ramp: colorRamp(job.context, batch.layers[0].style) };
  drawVectors(job, batch, { source: GRADIENT_PROGRAM, uniforms });
}
