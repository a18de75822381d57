import type { Stretch } from './clip.ts';
import type { GroundBuffer } from './ground-buffer.ts';
import type { Arrow } from './mesh-arrow.ts';

export interface Stroke {
  cap: 'butt' | 'round' | 'square';
  join: 'miter' | 'round' | 'bevel';
  miterLimit: number;
  roundLimit: number;
  /** The widest the line gets, in pixels from its centre. Thin lines need no join triangles. */
  halfWidth: number;
  /** Whether it has dashes or a pattern. */
  textured: boolean;
  arrow?: Arrow;
}

/** Pixels by which a join may miss its true outline. */
const JOIN_ERROR = 0.25;
/** A corner this flat is always mitred. */
const FLAT_MITER = 1.02;
/** The longest miter that a vertex can hold. */
const MAX_MITER = 30;
const UNITS_PER_PIXEL = 8;
/** Past this many tile units, MapLibre starts dashes afresh at the next corner. */
const LONGEST_RUN = 16_384;
/** Up to this half width, a square cap this long is within half a pixel of a round one. */
const THIN_CAP = { halfWidth: 2, length: 0.75 };

/** Turns lines into triangles. The right of a line that runs along (x, y) is (-y, x). */
export class LineMesher {
  readonly #buffer: GroundBuffer;
  #left = 0;
  #right = 0;
  /** The unit direction and length of the segment that ends at the pen, and of the next. */
  #inX = 0;
  #inY = 0;
  #inLength = 0;
  #outX = 0;
  #outY = 0;
  #outLength = 0;

  constructor(buffer: GroundBuffer) {
    this.#buffer = buffer;
  }

  /**
   * No point may repeat the one before it. A `closed` line ends on its first point. A vertex's
   * distance grows by `distanceScale` for each tile unit.
   */
  add({ points, start }: Stretch, stroke: Stroke, closed: boolean, distanceScale = 1): void {
    const last = points.length - 2;
    if (last < (closed ? 6 : 2)) return;
    const { pen } = this.#buffer;
    pen.distance = start;
    if (closed) this.#turnTo(points, last - 2);
    for (let i = 0; i <= last; i += 2) {
      pen.x = points[i];
      pen.y = points[i + 1];
      if (i > 0) pen.distance += this.#outLength * distanceScale;
      if (i < last || closed) this.#turnTo(points, i < last ? i : 0);
      const isInner = i > 0 && i < last;
      if (isInner && stroke.textured && distanceScale === 1 && pen.distance > LONGEST_RUN) {
        this.#join(stroke, true, false);
        pen.distance = 0;
        this.#join(stroke, false, true);
      } else if (closed || isInner) this.#join(stroke, i > 0, i < last);
      else this.#cap(stroke, i === 0 ? -1 : 1);
    }
  }

  #turnTo(points: number[], from: number): void {
    const dx = points[from + 2] - points[from];
    const dy = points[from + 3] - points[from + 1];
    this.#inX = this.#outX;
    this.#inY = this.#outY;
    this.#inLength = this.#outLength;
    this.#outLength = Math.sqrt(dx * dx + dy * dy);
    this.#outX = dx / this.#outLength;
    this.#outY = dy / this.#outLength;
  }

  /** Starts a strip from two vertices, or extends the current one to them. */
  #rung(left: number, right: number, extend: boolean): void {
    if (extend) {
      this.#buffer.triangle(this.#left, this.#right, right);
      this.#buffer.triangle(this.#left, right, left);
    }
    this.#left = left;
    this.#right = right;
  }

  /** A rung square to the direction (x, y), moved `along` it by so many half widths. */
  #squareRung(x: number, y: number, along: number, side: number, extend: boolean): void {
    const buffer = this.#buffer;
    const run = side > 1 ? along : 0;
    const left = buffer.vertex(y + x * along, -x + y * along, -side, run);
    this.#rung(left, buffer.vertex(-y + x * along, x + y * along, side, run), extend);
  }

  /** `end` is -1 at the start of a line and 1 at its end. */
  #cap({ cap, halfWidth, arrow, textured }: Stroke, end: -1 | 1): void {
    const x = this.#outX;
    const y = this.#outY;
    this.#buffer.pen.shiftX = -y;
    this.#buffer.pen.shiftY = x;
    if (arrow && (end < 0 ? arrow.atStart : arrow.atEnd)) {
      this.#squareRung(x, y, -end * arrow.inradius, 1, end > 0);
      arrow.mesh(this.#buffer, x * end, y * end);
      return;
    }
    if (cap !== 'round' || (halfWidth <= THIN_CAP.halfWidth && !textured)) {
      const length = cap === 'butt' ? 0 : cap === 'round' ? THIN_CAP.length : 1;
      this.#squareRung(x, y, end * length, 1, end > 0);
      return;
    }
    // The fragment shader rounds off this square.
    if (end < 0) this.#squareRung(x, y, -1, 2, false);
    this.#squareRung(x, y, 0, 1, true);
    if (end > 0) this.#squareRung(x, y, 1, 2, true);
  }

  #join(stroke: Stroke, arrives: boolean, leaves: boolean): void {
    const buffer = this.#buffer;
    const cosine = this.#inX * this.#outX + this.#inY * this.#outY;
    const sine = this.#inX * this.#outY - this.#inY * this.#outX;
    const spread = 1 / Math.max(1 + cosine, 1e-6);
    const miter = Math.sqrt(2 * spread);
    const miterX = -(this.#inY + this.#outY) * spread;
    const miterY = (this.#inX + this.#outX) * spread;
    /** How far back along each segment the right miter point lies, in half widths. */
    const setback = sine * spread;
    buffer.pen.shiftX = miterX;
    buffer.pen.shiftY = miterY;

    if (isMitred(stroke, miter)) {
      const left = buffer.vertex(-miterX, -miterY, -1, 0);
      this.#rung(left, buffer.vertex(miterX, miterY, 1, 0), arrives);
      return;
    }

    // Segments meet at the inner miter point, and so blend once, unless it lies beyond one of them.
    const inner = sine >= 0 ? 1 : -1;
    const room = Math.min(this.#inLength, this.#outLength) / UNITS_PER_PIXEL;
    const meets = miter < 4 && Math.abs(setback) * stroke.halfWidth < room;
    // MapLibre cuts a bevel that is sharper than 60° through the corner itself.
    const cut = stroke.join !== 'round' && miter > 2 ? 1 / Math.max(Math.abs(setback), 1) : 0;
    const end = (x: number, y: number, back: number, extend: boolean): number => {
      const near = meets
        ? buffer.vertex(miterX * inner, miterY * inner, inner, 0)
        : buffer.vertex(-y * inner, x * inner, inner, 0);
      const far = buffer.vertex(y * inner + x * back, -x * inner + y * back, -inner, 0);
      if (inner > 0) this.#rung(far, near, extend);
      else this.#rung(near, far, extend);
      return far;
    };
    let rim = end(this.#inX, this.#inY, -cut, arrives);
    if (!leaves) return;
    const hub = meets ? rim - 1 : buffer.vertex(0, 0, 0, 0);
    const angle = Math.atan2(Math.abs(sine), cosine);
    const steps = stroke.join === 'round' ? Math.ceil(angle / widestStep(stroke.halfWidth)) : 1;
    for (let step = 1; step < steps; step++) {
      const turn = (inner * angle * step) / steps;
      const x = this.#inX * Math.cos(turn) - this.#inY * Math.sin(turn);
      const y = this.#inX * Math.sin(turn) + this.#inY * Math.cos(turn);
      buffer.triangle(hub, rim, (rim = buffer.vertex(y * inner, -x * inner, -inner, 0)));
    }
    buffer.triangle(hub, rim, end(this.#outX, this.#outY, cut, false));
  }
}

function isMitred({ join, miterLimit, roundLimit, halfWidth }: Stroke, miter: number): boolean {
  if (miter <= FLAT_MITER || (miter <= 2 && (miter - 1) * halfWidth <= JOIN_ERROR)) return true;
  if (join === 'miter') return miter <= Math.min(miterLimit, MAX_MITER);
  return join === 'round' && miter < Math.min(roundLimit, miterLimit);
}

/** The angle whose chord stays within `JOIN_ERROR` of a circle of that radius. */
function widestStep(radius: number): number {
  return Math.max(2 * Math.acos(Math.max(1 - JOIN_ERROR / radius, 0)), 0.15);
}
