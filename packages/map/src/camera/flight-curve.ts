/** A way from one view to another, with lengths in widths of the first view. */
export interface FlightCurve {
  /** As the eye judges it. */
  length: number;
  /** At a share of that length: the share of the ground covered, and the view's width. */
  at(share: number): { covered: number; width: number };
}

/** Closer than this, two centres are one. */
const NO_DISTANCE = 1e-9;

/**
 * The zoom and pan that feels shortest: van Wijk and Nuij, Smooth and efficient zooming and
 * panning (2003), equation 9, in forms that do not cancel between orbit and street.
 */
export function flightCurve(distance: number, endWidth: number, rho: number): FlightCurve {
  if (distance < NO_DISTANCE * Math.min(1, endWidth)) {
    const length = Math.abs(Math.log(endWidth)) / rho;
    return { length, at: (share) => ({ covered: share, width: endWidth ** share }) };
  }
  const span = rho * rho * distance;
  const growth = endWidth * endWidth - 1;
  const r0 = -Math.asinh((growth + span * span) / (2 * span));
  const r1 = -Math.asinh((growth - span * span) / (2 * endWidth * span));
  const ground = (r: number): number => Math.sinh(r - r0) / Math.cosh(r);
  return {
    length: (r1 - r0) / rho,
    at(share) {
      const r = r0 + (r1 - r0) * share;
      return { covered: ground(r) / ground(r1), width: Math.cosh(r0) / Math.cosh(r) };
    },
  };
}
