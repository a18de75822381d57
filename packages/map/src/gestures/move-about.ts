import {
  RADIANS_PER_DEGREE,
  View,
  along,
  clamp,
  latAt,
  lngAt,
  mercatorX,
  mercatorY,
  type Camera,
  type Vec3,
} from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { zoomAtLatitude } from '../camera/constrain.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';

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

/** The plane's scale depends on the centre's latitude, so each pass leaves a small remainder. */
const SLIDING_PASSES = 3;

/** The camera after a pan, zoom or twist about a point of the ground. */
export function moveAbout(view: View, move: Move): Required<Camera> {
  const { camera } = view;
  const { zoomBy = 0, turnBy = 0 } = move;
  const middle = new Point(...view.centerPoint);
  const step = move.to.sub(move.from);
  // Ground above the eye would pan backwards. There, and on the sky, the centre is held instead.
  const canHold =
    hit(view, move.from, move.height) && (move.height < view.eyeHeight || step.mag() === 0);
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
  const target = (view.curvature < 1 ? slideUnder : rollUnder)(new View(start, view), held, to);

  const sweep = 2 ** Math.abs(zoomBy) - 1 + Math.abs(turnBy) * RADIANS_PER_DEGREE;
  const [lng, lat] = limitTravel(view, target, step.mag() + sweep * from.dist(middle));
  const rescale = view.curvature * (zoomAtLatitude(lat) - zoomAtLatitude(camera.center[1]));
  const zoom = start.zoom + rescale;
  // Steps that sum to a hair under a whole zoom would draw the tiles of the zoom below.
  const isWhole = Math.abs(zoom - Math.round(zoom)) < 1e-9;
  return { ...start, center: [lng, lat], zoom: isWhole ? Math.round(zoom) : zoom };
}

function hit(view: View, pixel: Point, height: number): Vec3 | undefined {
  const ray = view.ray(pixel.x, pixel.y);
  const distance = view.surface.intersect(view.eye, ray, height);
  return distance === undefined ? undefined : along(view.eye, ray, distance);
}

/** The centre that puts `held` under `pixel`, by shifting the Mercator plane. */
function slideUnder(start: View, held: Vec3, pixel: Point): [number, number] {
  let view = start;
  for (let pass = 1; ; pass++) {
    const [x, y] = view.unproject(pixel.x, pixel.y, held[2]);
    const [lng, lat] = view.camera.center;
    const center: [number, number] = [
      lngAt(mercatorX(lng) + held[0] - x),
      latAt(mercatorY(lat) + held[1] - y),
    ];
    if (pass === SLIDING_PASSES || !hit(view, pixel, held[2])) return center;
    const rescale = zoomAtLatitude(center[1]) - zoomAtLatitude(start.camera.center[1]);
    const zoom = start.camera.zoom + start.curvature * rescale;
    view = new View({ ...start.camera, center, zoom }, start);
  }
}

/**
 * The same on the sphere, which keeps its size and bearing. The normal n under the pixel is then
 * fixed in the local frame, and the centre's latitude φ₀ solves n.y cos φ₀ + n.z sin φ₀ = sin φ.
 */
function rollUnder(view: View, held: Vec3, pixel: Point): [number, number] {
  const [east, north, up] = view.surface.frame(...view.unproject(pixel.x, pixel.y, held[2]))[2];
  const sinHeld = Math.sin(latAt(held[1]) * RADIANS_PER_DEGREE);
  const ahead = Math.atan2(north, up);
  const nearSide = Math.asin(clamp(sinHeld / Math.hypot(north, up), -1, 1));
  const current = view.camera.center[1] * RADIANS_PER_DEGREE + ahead;
  const isPastPole = Math.abs(current) > Math.PI / 2;
  const lat = (isPastPole ? Math.sign(current) * Math.PI - nearSide : nearSide) - ahead;
  const turn = Math.atan2(east, up * Math.cos(lat) - north * Math.sin(lat));
  const [lng] = view.camera.center;
  const shift = wrapDegrees(lngAt(held[0]) - turn / RADIANS_PER_DEGREE - lng);
  return [lng + shift, clamp(lat / RADIANS_PER_DEGREE, -90, 90)];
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
  return [lng + clamp(east * share, -spin, spin), lat + north * share];
}
