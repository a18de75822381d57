import { RADIANS, mix, saturate } from '@alpenglow/lighting';
import { along, dot, normalize, type Vec3, type View } from '@alpenglow/projection';
import type { StyleImage } from '../frame.ts';
import type { Shape } from './shapes.ts';
import { spriteAxes } from './sprite-axes.ts';

export interface SkyObjectHit {
  id: string;
  /** Of a sprite's middle, or of the nearest point on a line. */
  azimuth: number;
  altitude: number;
  /** When the sun is there, on a sun path. */
  date?: Date;
}

/** CSS pixels by which a pointer may miss. */
const SLACK = 4;

function hitAt({ object }: Shape, [east, north, up]: Vec3, time?: number): SkyObjectHit {
  return {
    id: object.id,
    azimuth: (Math.atan2(east, north) / RADIANS + 360) % 360,
    altitude: Math.atan2(up, Math.hypot(east, north)) / RADIANS,
    ...(time !== undefined && { date: new Date(time) }),
  };
}

function pickLine(shape: Shape, ray: Vec3, reach: number): SkyObjectHit | undefined {
  const { directions, times } = shape;
  let hit: SkyObjectHit | undefined;
  for (let i = 1; i < directions.length; i++) {
    const from = directions[i - 1];
    const piece = along(directions[i], from, -1);
    const share = saturate(dot(along(ray, from, -1), piece) / dot(piece, piece));
    const nearest = normalize(along(from, piece, share));
    const miss = Math.hypot(...along(ray, nearest, -1));
    if (miss > reach) continue;
    reach = miss;
    hit = hitAt(shape, nearest, times && mix(times[i - 1], times[i], share));
  }
  return hit;
}

export function pickShape(
  shape: Shape,
  ray: Vec3,
  view: View,
  image?: StyleImage,
): SkyObjectHit | undefined {
  const { directions, object, times } = shape;
  const slack = SLACK / view.focalLength;
  if (directions.length > 1)
    return pickLine(shape, ray, slack + object.width / 2 / view.focalLength);
  const { right, top, halfWidth, halfHeight } = spriteAxes(shape, view, image);
  const depth = dot(ray, directions[0]);
  const across = Math.abs(dot(ray, right)) / (halfWidth + slack);
  const upwards = Math.abs(dot(ray, top)) / (halfHeight + slack);
  const isInside = (image ? Math.max(across, upwards) : Math.hypot(across, upwards)) <= depth;
  return isInside ? hitAt(shape, directions[0], times?.[0]) : undefined;
}
