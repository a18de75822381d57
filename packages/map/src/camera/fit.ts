import { mix } from '@alpenglow/lighting';
import { RADIANS_PER_DEGREE, WORLD_PIXELS, latAt, lngAt, mercatorX } from '@alpenglow/projection';
import Point from '@mapbox/point-geometry';
import { LngLat } from '../geo/lng-lat.ts';
import { applyOptions, readNumber, readPadding, readPoint } from './camera-options.ts';
import type { CameraOptions, PointLike } from './camera-options.ts';
import type { CameraState } from './camera-state.ts';
import { squareY } from './constrain.ts';
import { snapZoom } from './limits.ts';

export interface CameraForBoundsOptions extends CameraOptions {
  /** Whether `padding` replaces the map's. Otherwise it adds to it, for this call only. */
  absolutePadding?: boolean;
  offset?: PointLike;
  maxZoom?: number;
}

type Corner = [lng: number, lat: number];

/** The outline of a box is tested at this many points a side. */
const SAMPLES = 8;
const HALVINGS = 24;

/** The camera that shows the box between two corners. Nothing if the padding leaves no room. */
export function cameraForBox(
  state: CameraState,
  [a, b]: [Corner, Corner],
  options: CameraForBoundsOptions,
): (CameraOptions & { center: LngLat; zoom: number }) | undefined {
  const { width, height, camera } = state.view;
  const bearing = readNumber('bearing', options.bearing ?? 0);
  const offset = readPoint('offset', options.offset ?? [0, 0]);
  const maxZoom = readNumber('maxZoom', options.maxZoom ?? state.limits.maxZoom);
  const given = readPadding(options.padding);
  const [own, extra] = options.absolutePadding ? [given, readPadding(0)] : [camera.padding, given];
  const room = new Point(
    width - own.left - own.right - extra.left - extra.right,
    height - own.top - own.bottom - extra.top - extra.bottom,
  );
  if (room.x < 0 || room.y < 0) {
    console.warn('The padding leaves no room for the bounds.');
    return undefined;
  }

  const angle = bearing * RADIANS_PER_DEGREE;
  const [from, to] = [a, b].map(([lng, lat]) => new Point(mercatorX(lng), squareY(lat)));
  const diagonal = to.sub(from);
  const [one, other] = [diagonal, new Point(diagonal.x, -diagonal.y)].map((d) => d.rotate(-angle));
  const fit = (axis: 'x' | 'y'): number =>
    room[axis] / Math.max(Math.abs(one[axis]), Math.abs(other[axis]), Number.MIN_VALUE);
  const flatZoom = Math.min(Math.log2(Math.min(fit('x'), fit('y')) / WORLD_PIXELS), maxZoom);
  const middle = new Point(extra.left - extra.right, extra.top - extra.bottom).div(2);
  const shift = offset.add(middle.rotate(angle));
  const centerAt = (zoom: number): Corner => {
    const { x, y } = from.add(diagonal.div(2)).sub(shift.div(WORLD_PIXELS * 2 ** zoom));
    return [lngAt(x), latAt(y)];
  };

  const outline = outlineOf(a, b);
  const fits = (zoom: number, center: Corner): boolean => {
    const elevation = state.heightUnder(center);
    const level = { center, zoom, bearing, elevation, pitch: 0, roll: 0, padding: own };
    const view = state.viewOf(applyOptions(camera, level));
    const target = new Point(...view.centerPoint).add(middle).add(offset);
    return outline.every((place) => {
      const pixel = view.project(mercatorX(place[0]), squareY(place[1]), state.heightUnder(place));
      const { x, y } = new Point(...pixel).sub(target);
      return Math.abs(x) <= room.x / 2 + 1e-6 && Math.abs(y) <= room.y / 2 + 1e-6;
    });
  };
  let zoom = Math.max(flatZoom, -8);
  let center = centerAt(zoom);
  const isRound = state.curvatureAt(zoom) > 0;
  // A sphere bends the box, and terrain brings parts of it closer.
  if (isRound || (!state.isFlat && !fits(zoom, center))) {
    let [low, high] = [zoom - 4, isRound ? Math.min(zoom + 2, maxZoom) : zoom];
    const place = (level: number): Corner => (isRound ? center : centerAt(level));
    if (fits(high, place(high))) low = high;
    for (let i = 0; i < HALVINGS; i++) {
      const level = (low + high) / 2;
      if (fits(level, place(level))) low = level;
      else high = level;
    }
    zoom = low;
  }
  zoom = snapZoom(zoom, state.limits, Math.floor);
  if (!isRound) center = centerAt(zoom);
  const padding = options.absolutePadding ? { padding: given } : {};
  return { center: new LngLat(...center), zoom, bearing, ...padding };
}

function outlineOf(a: Corner, b: Corner): Corner[] {
  return Array.from({ length: SAMPLES + 1 }, (_, i): Corner[] => {
    const [lng, lat] = [mix(a[0], b[0], i / SAMPLES), mix(a[1], b[1], i / SAMPLES)];
    return [a, b].flatMap((corner): Corner[] => [
      [lng, corner[1]],
      [corner[0], lat],
    ]);
  }).flat();
}
