import { isCutEdge } from '../clip.ts';
import { ringsOf, type Footprint } from '../footprint.ts';
import type { Box } from '../ring.ts';
import { convexCover } from './convex-cover.ts';
import {
  convexHull,
  edgesOf,
  keepAbove,
  leftOf,
  scaled,
  valueAt,
  whereLowest,
  type Plane,
  type Point,
} from './plane.ts';
import { addFace, addPoint, emptyFootprint } from './relief-footprint.ts';
import { ROOF_SHAPES, planOf } from './roof-shapes.ts';

export interface RoofOptions {
  /** A value of MapLibre's `fill-extrusion-roof-shape`. Any other is flat. */
  shape: string;
  /** Degrees from north in which the main slope falls. By default it falls to a long side. */
  direction?: number;
  /** Metres from the eaves to the top. By default it follows from the footprint's width. */
  rise?: number;
  /** Metres from the building's base to its top. */
  height: number;
  unitsPerMetre: number;
  /** The source tile's square. No hip rises from its cuts. */
  square: Box;
}

/** A roof that is given no rise takes at most this share of the building's height. */
const MAX_DEFAULT_SHARE = 0.5;
/** Covering a footprint is cubic in its walls at worst. One with more gets hips on its hull. */
const MAX_COVERED_WALLS = 80;
/** A hull with more sides is thinned, since each side's plane is cut by all the others. */
const MAX_HULL_SIDES = 48;

/** Part of a roof or of a wall's top, under one plane. */
interface Facet {
  path: readonly Point[];
  level: Plane;
}

/**
 * Gives a flat footprint a pitched roof. Where the roof does not reach the eaves, the walls rise.
 */
export function pitchRoof(footprint: Footprint, options: RoofOptions): Footprint {
  const shape = Object.hasOwn(ROOF_SHAPES, options.shape) && ROOF_SHAPES[options.shape];
  if (!shape) return footprint;
  const { points, roof } = footprint;
  const at = (point: number): Point => points.slice(2 * point, 2 * point + 2);
  const rings = ringsOf(footprint).map((ring) => ring.map(at));
  const walls = rings.flatMap(edgesOf);
  const wholeHull = convexHull(rings.flat());
  const step = Math.ceil(wholeHull.length / MAX_HULL_SIDES);
  const hull = wholeHull.filter((_, i) => i % step === 0);
  const plan = planOf(hull, options.direction);
  const isConvex = wholeHull.length === walls.length;
  const triangles = Array.from({ length: roof.length / 3 }, (_, i) =>
    [2, 1, 0].map((k) => at(roof[3 * i + k])),
  );

  const hipsOf = (outline: readonly Point[]): Plane[] => {
    const edges = edgesOf(outline);
    const eaves = edges.filter((edge) => !isCutEdge(edge.flat(), 0, 1, options.square));
    return eaves.length > 0 ? eaves.map((edge) => leftOf(...edge)) : [[0, 0, 1]];
  };
  let faces: Facet[];
  let tops: Facet[];
  if (shape.planes || isConvex || walls.length > MAX_COVERED_WALLS) {
    const planes = shape.planes?.(plan) ?? hipsOf(hull);
    faces = facetsOf(isConvex ? [wholeHull] : triangles, planes);
    tops = facetsOf(walls, planes);
  } else {
    // Hipped wings run into each other, and the depth test makes the valleys.
    const wings = convexCover(walls, wholeHull).map(({ outline }) => outline);
    faces = wings.flatMap((wing) => facetsOf([wing], hipsOf(wing)));
    faces.push(...facetsOf(triangles, [[0, 0, 0]]));
    tops = facetsOf(walls, [[0, 0, 0]]);
  }

  let peak = 0;
  for (const { path, level } of faces) {
    for (const point of path) peak = Math.max(peak, valueAt(level, point));
  }
  if (!(peak > 0)) return footprint;
  const bend = ({ path, level }: Facet): Facet[] =>
    bandsOf({ path, level: scaled(level, 1 / peak) }, shape.profile ?? [[1, 1]]);
  const width = (shape.planes ? plan.width : 2 * peak) / options.unitsPerMetre;
  const rise = options.rise ?? Math.min(shape.pitch * width, MAX_DEFAULT_SHARE * options.height);
  return assemble(faces.flatMap(bend), tops.flatMap(bend), { ...options, rise });
}

function facetsOf(paths: (readonly Point[])[], planes: Plane[]): Facet[] {
  return paths.flatMap((whole) => {
    const facets = planes.map((level, index) => ({
      path: whereLowest(whole, planes, index),
      level,
    }));
    return facets.filter(({ path }) => path.length >= Math.min(whole.length, 3));
  });
}

/** Cuts a facet where the profile bends. */
function bandsOf({ path, level }: Facet, profile: Point[]): Facet[] {
  return profile.flatMap(([to, top], i) => {
    const [from, bottom] = profile[i - 1] ?? [0, 0];
    let band = i > 0 ? keepAbove(path, scaled(level, 1, -from)) : path;
    if (i < profile.length - 1) band = keepAbove(band, scaled(level, -1, to));
    const slope = (top - bottom) / (to - from);
    return band.length > 1
      ? { path: band, level: scaled(level, slope, bottom - from * slope) }
      : [];
  });
}

function assemble(
  faces: Facet[],
  tops: Facet[],
  { rise, unitsPerMetre }: { rise: number; unitsPerMetre: number },
): Footprint {
  // The normals must keep their lean, for the roof to be drawn with another rise.
  const result = emptyFootprint(Math.max(rise, 0.1) || 0.1, true);
  const add = ({ path, level }: Facet): number[] => {
    const [rightwards, southwards] = scaled(level, result.relief.rise * unitsPerMetre);
    const length = Math.hypot(rightwards, southwards, 1);
    const normal = [-rightwards / length, southwards / length];
    return path.map((point) => addPoint(result, point, valueAt(level, point), normal));
  };
  for (const face of faces) addFace(result, add(face).reverse());
  for (const top of tops) {
    const [a, b] = add(top);
    const [[ax, ay], [bx, by]] = top.path;
    result.walls.push(a, b, ay - by, ax - bx);
  }
  return result;
}
