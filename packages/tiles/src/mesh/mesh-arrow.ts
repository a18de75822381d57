import type { GroundBuffer } from './ground-buffer.ts';

/**
 * An arrowhead in half widths of its line. It sits on its incentre, so that a wider line under it
 * makes a border of even width.
 */
export interface Arrow {
  atStart: boolean;
  atEnd: boolean;
  /** From the incentre to each side, the base included. */
  inradius: number;
  /** From the incentre to the tip, and from the middle of the base to its ends. */
  tip: number;
  wing: number;
  /** Adds a head at the pen, pointing along (x, y). */
  mesh(buffer: GroundBuffer, x: number, y: number): void;
}

/** `width` and `length` are in line widths. */
export function arrowOf(ends: string, width: number, length: number): Arrow | undefined {
  if (ends === 'none') return undefined;
  const inradius = (2 * length * width) / (width + Math.hypot(width, 2 * length));
  const tip = 2 * length - inradius;
  return { atStart: ends !== 'end', atEnd: ends !== 'start', inradius, tip, wing: width, mesh };
}

/** No part of a head overlaps another, or the shaft. */
function mesh(this: Arrow, buffer: GroundBuffer, x: number, y: number): void {
  const { inradius, tip, wing } = this;
  const at = (along: number, across: number, side: number): number =>
    buffer.vertex(x * along - y * across, y * along + x * across, side, 0);
  const quad = (a: number, b: number, c: number, d: number): void => {
    buffer.triangle(a, b, c);
    buffer.triangle(a, c, d);
  };
  // A solid core, in a band as wide as half the line, so that the edge is as soft as the shaft's.
  const core = Math.max(1 - 1 / inradius, 0);
  const coreTip = at(tip * core, 0, 0);
  const [left, right] = [-1, 1].map((side) => {
    const coreWing = at(-inradius * core, side * wing * core, 0);
    const outerWing = at(-inradius, side * wing, side);
    quad(coreTip, at(tip, 0, side), outerWing, coreWing);
    const coreNeck = at(-inradius * core, side * Math.min(wing * core, 1), 0);
    quad(coreWing, outerWing, at(-inradius, side, side), coreNeck);
    buffer.triangle(coreTip, coreWing, coreNeck);
    return { coreNeck, neck: at(-inradius, side, 0) };
  });
  buffer.triangle(coreTip, left.coreNeck, right.coreNeck);
  quad(left.coreNeck, left.neck, right.neck, right.coreNeck);
}
