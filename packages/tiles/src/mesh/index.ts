export { EXTRUDE_SCALE, GROUND_VERTEX_BYTES, NORMAL_SCALE } from './ground-buffer.ts';
export { GroundMeshBuilder, type GroundMesh } from './ground-mesh-builder.ts';
export { meshSignature } from './mesh-signature.ts';
export * from './point-mesh-builder.ts';
export { GROUND_SPAN_STRIDE } from './spans.ts';
export { TileJob } from './tile-job.ts';
export * from '../paint/paint-layout.ts';
export { textureOf, type PaintTexture } from '../paint/paint-texture.ts';
export { rowsOf, variesByFeature, type RowPaint } from '../paint/row-paint.ts';
