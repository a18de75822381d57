/** The square of the distance from (x, y) to the segment between the origin and (dx, dy). */
export function squaredDistanceToSegment(x: number, y: number, dx: number, dy: number): number {
  const t = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  return (x - dx * t) ** 2 + (y - dy * t) ** 2;
}
