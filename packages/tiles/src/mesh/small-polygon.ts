import { signedArea } from '../features/tile-feature.ts';
import { MAX_PIECE_EDGES, convexPieces, outerEdges } from './convex-pieces.ts';
import { MAX_EDGE_DISTANCE, type GroundBuffer } from './ground-buffer.ts';

const MAX_CORNERS = 64;
const MAX_MITER = 2;
/** A piece must hold its edge's soft band: be this thick in tile units, or this share of the edge. */
const THICKNESS = 24;
const THICKNESS_SHARE = 0.12;
/** Tile units. A shorter edge has no room to show steps. */
const SHORT_EDGE = 48;

/**
 * A polygon that smooths its own edge. Its vertices know their distances to the nearby edges, so it
 * needs no outline: a house takes two triangles in place of ten.
 */
export interface SmallPolygon {
  ring: number[];
  /** For each edge, the inward unit normal. */
  normals: number[];
  /** The corners of each convex piece, and `MAX_PIECE_EDGES` distances for each corner. */
  pieces: { corners: number[]; distances: number[] }[];
  area: number;
}

/** Takes an open ring. Gives nothing for one that is too intricate, or has a sliver on its edge. */
export function smallPolygon(points: number[]): SmallPolygon | undefined {
  const count = points.length / 2;
  const area = signedArea(points) / 2;
  if (count > MAX_CORNERS || area === 0) return undefined;
  const ring = area > 0 ? points : points.map((_, i) => points[points.length - 1 - (i ^ 1)]);
  const normals: number[] = [];
  const lengths: number[] = [];
  for (let i = 0; i < ring.length; i += 2) {
    const dx = ring[(i + 2) % ring.length] - ring[i];
    const dy = ring[(i + 3) % ring.length] - ring[i + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    lengths.push(length);
    normals.push(-dy / length, dx / length);
  }

  const pieces: SmallPolygon['pieces'] = [];
  let covered = 0;
  for (const corners of convexPieces(ring)) {
    const edges = outerEdges(corners, count);
    const distances: number[] = Array(corners.length * MAX_PIECE_EDGES).fill(MAX_EDGE_DISTANCE);
    for (const [slot, edge] of edges.entries()) {
      let thickness = 0;
      for (let i = 0; i < corners.length; i++) {
        const distance =
          (ring[2 * corners[i]] - ring[2 * edge]) * normals[2 * edge] +
          (ring[2 * corners[i] + 1] - ring[2 * edge + 1]) * normals[2 * edge + 1];
        distances[i * MAX_PIECE_EDGES + slot] = distance;
        thickness = Math.max(thickness, distance);
      }
      const needed = Math.min(THICKNESS, THICKNESS_SHARE * (lengths[edge] - SHORT_EDGE));
      if (!(thickness >= needed)) return undefined;
    }
    covered += edges.length;
    pieces.push({ corners, distances });
  }
  return covered === count ? { ring, normals, pieces, area: Math.abs(area) } : undefined;
}

export function meshSmallPolygon(buffer: GroundBuffer, polygon: SmallPolygon): void {
  const { ring, normals } = polygon;
  const { pen } = buffer;
  for (const { corners, distances } of polygon.pieces) {
    const first = buffer.vertexCount;
    for (let i = 0; i < corners.length; i++) {
      const at = 2 * corners[i];
      const before = (at || ring.length) - 2;
      const x = normals[at] + normals[before];
      const y = normals[at + 1] + normals[before + 1];
      const length = Math.sqrt(x * x + y * y) + 1e-9;
      const miter = Math.min(2 / length, MAX_MITER) / length;
      pen.x = ring[at];
      pen.y = ring[at + 1];
      buffer.edgeVertex(-x * miter, -y * miter, distances, i * MAX_PIECE_EDGES);
      if (i > 1) buffer.triangle(first, first + i - 1, first + i);
    }
  }
}
