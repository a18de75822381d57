/** The same angle in (-180, 180]. One that is there already keeps every bit. */
export function wrapDegrees(angle: number): number {
  return angle > -180 && angle <= 180 ? angle : angle - 360 * Math.ceil((angle - 180) / 360);
}
