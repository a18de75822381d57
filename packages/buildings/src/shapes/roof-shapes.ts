import { edgesOf, leftOf, scaled, valueAt, type Plane, type Point } from './plane.ts';

/** A footprint seen along the way that its main slope falls, and across it. */
export interface RoofPlan {
  hull: readonly Point[];
  /** Both run from 0 to 1 over the footprint. The first is 0 at the main slope's eaves. */
  across: Plane;
  along: Plane;
  width: number;
  length: number;
}

export interface RoofShape {
  /** The roof is the lowest of these. Hips have none: they rise from every wall. */
  planes?(plan: RoofPlan): Plane[];
  /** Bends the slopes: points (way up the planes, level) of a curve that ends at (1, 1). */
  profile?: Point[];
  /** The rise where none is given, as a share of the width. */
  pitch: number;
}

const flipped = (plane: Plane): Plane => scaled(plane, -1, 1);
const gable = ({ across }: RoofPlan): Plane[] => [scaled(across, 2), scaled(flipped(across), 2)];

/** From each side of the hull up to its centroid. */
function cone({ hull }: RoofPlan): Plane[] {
  const sum = [0, 0, 0];
  const [origin] = hull;
  for (const [a, b] of edgesOf(hull)) {
    const area = (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0]);
    for (const axis of [0, 1]) sum[axis] += (area * (origin[axis] + a[axis] + b[axis])) / 3;
    sum[2] += area;
  }
  const centroid = [sum[0] / sum[2], sum[1] / sum[2]];
  const sides = edgesOf(hull).map((edge) => leftOf(...edge));
  return sides.map((side) => scaled(side, 1 / valueAt(side, centroid)));
}

const BROKEN: Point[] = [
  [0.3, 0.7],
  [1, 1],
];
const QUARTER_CIRCLE: Point[] = [1, 2, 3, 4, 5, 6].map((step) => [
  1 - Math.cos((step * Math.PI) / 12),
  Math.sin((step * Math.PI) / 12),
]);

/** The values of MapLibre's `fill-extrusion-roof-shape`, but for `flat`. */
export const ROOF_SHAPES: Partial<Record<string, RoofShape>> = {
  skillion: { planes: ({ across }) => [across], pitch: 0.2 },
  gabled: { planes: gable, pitch: 0.3 },
  hipped: { pitch: 0.3 },
  half_hipped: {
    planes: (plan) => [
      ...gable(plan),
      ...[plan.along, flipped(plan.along)].map((end) =>
        scaled(end, (2 * plan.length) / plan.width, 0.5),
      ),
    ],
    pitch: 0.3,
  },
  pyramidal: { planes: cone, pitch: 0.35 },
  mansard: { profile: BROKEN, pitch: 0.3 },
  gambrel: { planes: gable, profile: BROKEN, pitch: 0.35 },
  saltbox: {
    planes: ({ across }) => [scaled(across, 1.5), scaled(flipped(across), 3)],
    pitch: 0.3,
  },
  round: { planes: gable, profile: QUARTER_CIRCLE, pitch: 0.35 },
  dome: { planes: cone, profile: QUARTER_CIRCLE, pitch: 0.5 },
};

/**
 * With no `direction`, the ridge runs along the long side of the least rectangle round the hull.
 */
export function planOf(hull: readonly Point[], direction: number | undefined): RoofPlan {
  const measure = (a: number, b: number): [Plane, number] => {
    const values = hull.map((point) => valueAt([a, b, 0], point));
    const min = values.reduce((least, value) => Math.min(least, value));
    const size = values.reduce((most, value) => Math.max(most, value)) - min;
    return [scaled([a, b, -min], 1 / size), size];
  };
  const facing = (a: number, b: number): RoofPlan => {
    const [[across, width], [along, length]] = [measure(a, b), measure(-b, a)];
    return { hull, across, along, width, length };
  };
  if (direction !== undefined) {
    const angle = (direction * Math.PI) / 180;
    return facing(-Math.sin(angle), Math.cos(angle));
  }
  const area = ({ width, length }: RoofPlan): number => width * length;
  const plans = edgesOf(hull).map((edge) => {
    const [a, b] = leftOf(...edge);
    const plan = facing(a, b);
    return plan.width > plan.length ? facing(-b, a) : plan;
  });
  return plans.reduce((best, plan) => (area(plan) < area(best) * 0.999 ? plan : best));
}
