import {
  MAX_LATITUDE,
  RADIANS_PER_DEGREE,
  WORLD_PIXELS,
  clamp,
  latAt,
  mercatorY,
  type Camera,
} from '@alpenglow/projection';
import { LngLat } from '../geo/lng-lat.ts';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import { readNumber, readPlace, type FullCamera } from './camera-options.ts';
import type { CameraLimits } from './limits.ts';

interface Setting extends CameraLimits {
  width: number;
  height: number;
  isSphere: boolean;
}

type Placement = Pick<Camera, 'center' | 'zoom'>;

/** The nearest camera that MapLibre's rules allow. */
export function constrain(camera: FullCamera, setting: Setting): FullCamera {
  return {
    ...camera,
    ...place(camera, setting),
    bearing: wrapDegrees(camera.bearing),
    roll: wrapDegrees(camera.roll),
    pitch: clamp(camera.pitch, setting.minPitch, setting.maxPitch),
  };
}

function place(camera: FullCamera, setting: Setting): Placement {
  if (setting.transformConstrain) {
    const { center, zoom } = setting.transformConstrain(new LngLat(...camera.center), camera.zoom);
    const name = 'transformConstrain';
    return { center: readPlace(name, center), zoom: readNumber(name, zoom) };
  }
  return (setting.isSphere && !setting.maxBounds ? placeOnSphere : placeOnPlane)(camera, setting);
}

/** The zoom to add, on going from the equator to `lat`, for the sphere to keep its size. */
export function zoomAtLatitude(lat: number): number {
  return Math.log2(Math.cos(Math.min(Math.abs(lat), MAX_LATITUDE) * RADIANS_PER_DEGREE));
}

/** The Mercator y of a latitude, held to the square. */
export function squareY(lat: number): number {
  return mercatorY(clamp(lat, -MAX_LATITUDE, MAX_LATITUDE));
}

/** The bounds, or else the world, fill what the padding leaves of the screen. */
function placeOnPlane({ center, zoom, padding }: FullCamera, setting: Setting): Placement {
  const { maxBounds } = setting;
  const [west, south, east, north] = maxBounds?.toArray().flat() ?? [-180, -90, 180, 90];
  const [top, bottom] = [squareY(north), squareY(south)];
  const isEndless = setting.renderWorldCopies && !maxBounds;
  const width = isEndless ? 0 : Math.max(0, setting.width - padding.left - padding.right);
  const height = Math.max(0, setting.height - padding.top - padding.bottom);
  const fillingPixels = Math.max((360 * width) / (east - west), height / (bottom - top)) || 0;
  const fillingZoom = Math.log2(fillingPixels / WORLD_PIXELS);
  const allowedZoom = clamp(Math.max(zoom, fillingZoom), setting.minZoom, setting.maxZoom);
  const worldPixels = WORLD_PIXELS * 2 ** allowedZoom;

  const halfHeight = Math.min(height / worldPixels, bottom - top) / 2;
  const lat = clamp(center[1], latAt(bottom - halfHeight), latAt(top + halfHeight));
  const halfWidth = Math.min((360 * width) / worldPixels, east - west) / 2;
  const copies = maxBounds ? Math.round((center[0] - (west + east) / 2) / 360) : 0;
  let lng = clamp(center[0] - 360 * copies, west + halfWidth, east - halfWidth);
  if (isEndless) lng = lat === center[1] ? center[0] : wrapDegrees(center[0]);
  // Adding 0 turns -0 into 0.
  return { center: [lng + 0, lat + 0], zoom: allowedZoom };
}

/**
 * `minZoom` holds at the equator, and gives the same size elsewhere. The centre may enter a polar
 * cap, which has no data, by up to half a screen, and by less as the cap outgrows the screen.
 */
function placeOnSphere({ center, zoom }: FullCamera, setting: Setting): Placement {
  const allowedZoom = clamp(zoom, setting.minZoom + zoomAtLatitude(center[1]), setting.maxZoom);
  const capDegrees = 90 - MAX_LATITUDE;
  const equatorPixels = WORLD_PIXELS * 2 ** (allowedZoom - zoomAtLatitude(90));
  const halfScreen = Math.min(setting.width, setting.height) / 2;
  const capSize = (equatorPixels * capDegrees) / 360 / halfScreen;
  const entry = Math.min(1, 1 / capSize) * clamp((4 - capSize) / 3, 0, 1);
  const maxLat = Math.min(90, MAX_LATITUDE + capDegrees * entry);
  return { center: [wrapDegrees(center[0]), clamp(center[1], -maxLat, maxLat)], zoom: allowedZoom };
}
