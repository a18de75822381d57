import earcut from 'earcut';

/** A vertex has room for its distances to this many edges. */
export const MAX_PIECE_EDGES = 4;

/** Positive where the way from `a` by `b` to `c` turns right, into a ring of positive area. */
function turn(ring: number[], a: number, b: number, c: number): number {
  const [x, y] = [ring[2 * b], ring[2 * b + 1]];
  return (x - ring[2 * a]) * (ring[2 * c + 1] - y) - (y - ring[2 * a + 1]) * (ring[2 * c] - x);
}

/** The corners of a piece at which an edge of the whole ring starts. */
export function outerEdges(piece: readonly number[], count: number): number[] {
  return piece.filter((corner, i) => piece[(i + 1) % piece.length] === (corner + 1) % count);
}

function isSound(ring: number[], piece: number[]): boolean {
  const { length } = piece;
  return (
    piece.every((a, i) => turn(ring, a, piece[(i + 1) % length], piece[(i + 2) % length]) >= 0) &&
    outerEdges(piece, ring.length / 2).length <= MAX_PIECE_EDGES
  );
}

/** Two pieces as one, if they share a diagonal. */
function joined(one: number[], other: number[]): number[] | undefined {
  for (let i = 0; i < one.length; i++) {
    const at = other.indexOf(one[i]);
    if (at < 0 || other.at(at - 1) !== one[(i + 1) % one.length]) continue;
    const rest = [...other.slice(at), ...other.slice(0, at)].slice(1, -1);
    return one.toSpliced(i + 1, 0, ...rest);
  }
  return undefined;
}

/**
 * Cuts an open ring of positive area into convex pieces, as lists of its corners, by Hertel and
 * Mehlhorn's method. Each piece holds at most `MAX_PIECE_EDGES` of the ring's edges.
 */
export function convexPieces(ring: number[]): number[][] {
  if (ring.length <= 2 * MAX_PIECE_EDGES) {
    const whole = [0, 1, 2, 3].slice(0, ring.length / 2);
    if (isSound(ring, whole)) return [whole];
  }
  const triangles = earcut(ring);
  const pieces: number[][] = [];
  for (let i = 0; i < triangles.length; i += 3) {
    let piece = triangles.slice(i, i + 3);
    if (turn(ring, piece[0], piece[1], piece[2]) < 0) piece.reverse();
    for (let other = pieces.length - 1; other >= 0; other--) {
      const both = joined(piece, pieces[other]);
      if (!both || !isSound(ring, both)) continue;
      piece = both;
      pieces.splice(other, 1);
    }
    pieces.push(piece);
  }
  return pieces;
}
