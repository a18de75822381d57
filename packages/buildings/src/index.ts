export {
  BuildingMeshBuilder,
  VERTEX_BYTES,
  type BuildingMesh,
  type BuildingMeshOptions,
  type BuildingStyle,
} from './building-mesh-builder.ts';
export { baseHeight, groundHeights } from './ground-heights.ts';
export type { Box } from './ring.ts';
export { SPAN_STRIDE, spanFacesDirection, spanFacesPoint } from './span.ts';
