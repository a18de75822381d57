import type { Frame } from '../frame.ts';

/** Whether the ground has a shape that fills and lines cannot be drawn straight onto. */
export function isDraped({ terrain, view }: Frame): boolean {
  return terrain !== undefined || view.curvature > 0;
}
