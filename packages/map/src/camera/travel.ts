import { mix } from '@alpenglow/lighting';
import { readNumber } from './camera-options.ts';
import type { CameraState } from './camera-state.ts';
import { EASE, type Easing } from './easing.ts';
import { flightCurve } from './flight-curve.ts';
import { snapZoom } from './limits.ts';
import { kindsBetween, type Motion, type MoveKind } from './motion.ts';
import { Route, type RouteOptions } from './route.ts';

export interface AnimationOptions extends Pick<RouteOptions, 'offset'> {
  /** In milliseconds. */
  duration?: number;
  easing?: Easing;
  animate?: boolean;
  /** Animates even for a user who prefers reduced motion. */
  essential?: boolean;
  /** The centre keeps its height on the way, and the zoom is measured anew at the end. */
  freezeElevation?: boolean;
}

export interface EaseToOptions extends AnimationOptions, RouteOptions {}

export interface FlyToOptions extends EaseToOptions {
  /** How high the flight arches; 1.42 by default. */
  curve?: number;
  /** The flight zooms out no further than this. */
  minZoom?: number;
  /** In `curve` screens a second; 1.2 by default. */
  speed?: number;
  /** In screens a second. */
  screenSpeed?: number;
  /** A flight that would take longer becomes a jump. */
  maxDuration?: number;
}

interface Plan {
  route: Route;
  duration: number;
  kinds: MoveKind[];
  at(share: number): { covered: number; zoomBy: number };
}

/** With `continues`, it takes over from an animation and no move ends in between. */
export function easeTo(
  motion: Motion,
  options: EaseToOptions,
  data?: object,
  continues = false,
): void {
  const duration = readNumber('duration', options.duration ?? 500);
  const route = depart(motion, options, continues);
  travel(motion, easePlan(route, duration), options, data);
}

export function flyTo(motion: Motion, options: FlyToOptions, data?: object): void {
  const { curve = 1.42, speed = 1.2, screenSpeed, duration, maxDuration } = options;
  const minZoom = readNumber('minZoom', options.minZoom ?? motion.camera.limits.minZoom);
  for (const [name, value] of Object.entries({ curve, speed, screenSpeed })) {
    if (readNumber(name, value ?? 1) <= 0) throw new Error(`${name} is not positive: ${value}.`);
  }
  readNumber('duration', duration ?? 0);
  const route = depart(motion, options);
  const { width, height } = motion.camera.view;
  const distance = route.distance / Math.max(width, height);
  const leastZoomBy = Math.min(minZoom - route.from.zoom, 0, route.zoomBy);
  const rho = Math.min(curve, Math.sqrt((2 * 2 ** -leastZoomBy) / distance));
  const flight = flightCurve(distance, 2 ** -route.zoomBy, rho);
  if (!(flight.length > 1e-6))
    return travel(motion, easePlan(route, duration ?? 500), options, data);
  const time = duration ?? (1000 * flight.length) / (screenSpeed ? screenSpeed / rho : speed);
  const plan: Plan = {
    route,
    duration: maxDuration && time > maxDuration ? 0 : time,
    kinds: [...new Set(['zoom' as const, ...kindsBetween(route.from, route.to)])],
    at(share) {
      const { covered, width } = flight.at(share);
      return { covered, zoomBy: Math.max(-Math.log2(width), leastZoomBy) };
    },
  };
  travel(motion, plan, options, data);
}

/** Checks the options first, so that a bad call stops nothing. */
function depart(motion: Motion, options: EaseToOptions, continues = false): Route {
  const { camera } = motion;
  const { zoom } = options;
  const snapped = { ...options, zoom: zoom == null ? zoom : snapZoom(zoom, camera.limits) };
  const route = new Route(camera, snapped);
  if (continues || !motion.isMoving) return route;
  motion.stop();
  return new Route(camera, snapped);
}

function easePlan(route: Route, duration: number): Plan {
  // The pan runs ahead of a zoom in, and behind a zoom out, so that it looks even.
  const lead = 2 ** Math.max(-1, Math.min(1, route.zoomBy));
  return {
    route,
    duration,
    kinds: kindsBetween(route.from, route.to),
    at: (share) => ({ covered: share * lead ** (1 - share), zoomBy: share * route.zoomBy }),
  };
}

function travel(motion: Motion, plan: Plan, options: EaseToOptions, data?: object): void {
  const { route, kinds } = plan;
  const { easing = EASE, freezeElevation, essential, animate = true } = options;
  const duration = animate && (essential || !motion.isReduced) ? plan.duration : 0;
  const follows = motion.camera.followsGround && options.elevation == null && !freezeElevation;
  const follow = follows ? groundFollower(motion.camera, route) : undefined;

  const step = (elapsed: number): boolean => {
    const time = elapsed < duration ? elapsed / duration : 1;
    const share = easing(time);
    motion.change(kinds, data, (camera) => {
      // An easing may end elsewhere than at 1, to come back for one.
      if (time === 1 && Math.abs(share - 1) < 1e-6 && !freezeElevation) {
        return camera.jumpTo({ ...route.to, elevation: follows ? undefined : route.to.elevation });
      }
      const { covered, zoomBy } = plan.at(share);
      const given = mix(route.from.elevation, route.to.elevation, share);
      const elevation = follow?.(time, covered, zoomBy) ?? given;
      camera.steer(route.at(share, covered, zoomBy, elevation), 'flown');
    });
    return time < 1;
  };
  motion.animate({ kinds, data, step });
  if (duration <= 0 && motion.animation?.step === step) motion.advance();
}

/**
 * Gives the centre's height on the way from the ground at one end to that at the other. What new
 * tiles add to either is held back as a lag, which shrinks with the time left and with the view.
 */
function groundFollower(
  camera: CameraState,
  { from, to }: Route,
): (time: number, covered: number, zoomBy: number) => number {
  const ends = (): [number, number] => [
    camera.heightUnder(from.center),
    camera.heightUnder(to.center),
  ];
  let last = { ends: ends(), scale: camera.ground.heightScale(), time: 0, zoomBy: 0 };
  let lag = from.elevation - last.ends[0];
  return (time, covered, zoomBy) => {
    const now = { ends: ends(), scale: camera.ground.heightScale(), time, zoomBy };
    const height = mix(...now.ends, covered);
    if (now.scale === last.scale) lag += mix(...last.ends, covered) - height;
    lag *= ((1 - time) / (1 - last.time)) * Math.min(1, 2 ** (last.zoomBy - zoomBy));
    last = now;
    return height + lag;
  };
}
