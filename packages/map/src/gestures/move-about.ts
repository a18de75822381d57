import { RADIANS_PER_DEGREE, View, along, clamp, type Vec3 } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { centerFor, moveCenter, pinAt, reachOf } from '../camera/anchor.ts';
import type { FullCamera } from '../camera/camera-options.ts';
import { overPole } from './over-pole.ts';

export interface Move {
  /** The ground under this pixel ends up under `to`. */
  from: Point;
  to: Point;
  /** Of that ground, in metres. */
  height: number;
  zoomBy?: number;
  /** Degrees to add to the bearing. */
  turnBy?: number;
}

/** Near the horizon a pixel is endless, so the centre goes at most this many for each one. */
const MAX_TRAVEL = 20;

/** Near a pole any step is a whole turn, so the sphere spins at most this many degrees a pixel. */
const MAX_SPIN = 2;

/** Ground further away than this many times the centre is no pivot to swing about. */
const MAX_PIVOT = 3;

/** The camera after a pan, zoom or twist about a point of the ground. */
export function moveAbout(view: View, move: Move): FullCamera {
  const { camera } = view;
  const { zoomBy = 0, turnBy = 0 } = move;
  const middle = new Point(...view.centerPoint);
  const step = move.to.sub(move.from);
  // Ground above the eye would pan backwards. There, and on the sky, the centre is held instead.
  const canHold =
    reachOf(view, move.from, move.height) && (move.height < view.eyeHeight || step.mag() === 0);
  const from = canHold ? move.from : middle;
  const height = canHold ? move.height : camera.elevation;
  const to = from.add(step);

  // Scaling the centre's height about the held point sends the eye straight towards that point.
  const elevation = clamp(
    height + (camera.elevation - height) * 2 ** -zoomBy,
    Math.min(view.heightRange[0], camera.elevation),
    Math.max(view.heightRange[1], camera.elevation),
  );
  const start = { ...camera, elevation, zoom: camera.zoom + zoomBy };
  start.bearing += turnBy;
  const held: Vec3 = [...view.unproject(from.x, from.y, height), height];
  const turned = new View(start, view);
  const sweep = 2 ** Math.abs(zoomBy) - 1 + Math.abs(turnBy) * RADIANS_PER_DEGREE;
  const pixels = step.mag() + sweep * from.dist(middle);
  const moved =
    overPole(turned, held, to) ??
    moveCenter(turned, limitTravel(view, centerFor(turned, held, to), pixels));
  // Steps that sum to a hair under a whole zoom would draw the tiles of the zoom below.
  const whole = Math.round(moved.zoom);
  return Math.abs(moved.zoom - whole) < 1e-9 ? { ...moved, zoom: whole } : moved;
}

/** The camera with new angles, swung about the ground under a pixel, which keeps its distance. */
export function orbitAbout(
  view: View,
  pixel: Point,
  height: number,
  turned: FullCamera,
): FullCamera {
  const reach = reachOf(view, pixel, height);
  if (!reach || reach > MAX_PIVOT * view.distance) return turned;
  const held = view.surface.locate(along(view.eye, view.ray(pixel.x, pixel.y), reach));
  return pinAt(new View(turned, view), held, pixel, reach);
}

/** As much of the way to `target` as `pixels` of the pointer's travel allow. */
function limitTravel(view: View, target: [number, number], pixels: number): [number, number] {
  const [lng, lat] = view.camera.center;
  const [east, north] = [target[0] - lng, target[1] - lat];
  const { metresPerWorld, cosLatitude } = view.surface;
  const metres = (Math.hypot(east, north / cosLatitude) * metresPerWorld) / 360;
  const allowed = MAX_TRAVEL * pixels * view.metresPerPixel;
  const share = metres > allowed ? allowed / metres : 1;
  const spin = view.curvature ? MAX_SPIN * pixels : Infinity;
  return [lng + clamp(east * share, -spin, spin), clamp(lat + north * share, -90, 90)];
}
