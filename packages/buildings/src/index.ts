export {
  BuildingMeshBuilder,
  type BuildingMesh,
  type BuildingMeshOptions,
  type BuildingStyle,
} from './building-mesh-builder.ts';
export { DECK_CELLS, deckCell } from './bridges/deck-cell.ts';
export type { BridgeLine } from './bridges/join-lines.ts';
export { DECK_NODE_FLOATS, spanDecks } from './bridges/span-decks.ts';
export { CONTACT_FLOATS, contactQuads, type ContactOptions } from './contact-quads.ts';
export type { Footprint } from './footprint.ts';
export {
  baseHeight,
  groundHeights,
  siteHeights,
  siteMiddles,
  type HeightAt,
} from './ground-heights.ts';
export { groupParts, type BuildingPart } from './group-parts.ts';
export { linkSeams, type PlacedMesh, type SitePiece } from './link-seams.ts';
export { PITCHED_FLAG, RANKS, RISE_STEP, ROOF_FLAG, VERTEX_BYTES } from './mesh-writer.ts';
export type { Box } from './ring.ts';
export { pitchRoof, type RoofOptions } from './shapes/pitch-roof.ts';
export { roundCorners, roundRing, type CornerOptions } from './shapes/round-corners.ts';
export { roundEdges, type EdgeOptions } from './shapes/round-edges.ts';
export type { Site } from './site-list.ts';
export { SPAN_STRIDE, spanFacesDirection, spanFacesPoint } from './span.ts';
export { unpackMesh, type PlainMesh, type UnpackOptions } from './unpack-mesh.ts';
