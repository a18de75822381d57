import {
  MAX_LATITUDE,
  RADIANS_PER_DEGREE,
  WORLD_PIXELS,
  clamp,
  latAt,
  mercatorY,
  type Camera,
} from '@alpenglow/projection';
import { wrapDegrees } from '../geo/wrap-degrees.ts';

export interface CameraLimits {
  minZoom: number;
  maxZoom: number;
  minPitch: number;
  maxPitch: number;
  renderWorldCopies: boolean;
}

interface Setting extends CameraLimits {
  width: number;
  height: number;
  isSphere: boolean;
}

type Placement = Pick<Camera, 'center' | 'zoom'>;

/** The nearest camera that MapLibre's rules allow. */
export function constrain(camera: Required<Camera>, setting: Setting): Required<Camera> {
  return {
    ...camera,
    ...(setting.isSphere ? placeOnSphere : placeOnPlane)(camera, setting),
    bearing: wrapDegrees(camera.bearing),
    pitch: clamp(camera.pitch, setting.minPitch, setting.maxPitch),
  };
}

/** The zoom to add, on going from the equator to `lat`, for the sphere to keep its size. */
export function zoomAtLatitude(lat: number): number {
  return Math.log2(Math.cos(Math.min(Math.abs(lat), MAX_LATITUDE) * RADIANS_PER_DEGREE));
}

/** The world fills what the padding leaves of the screen. */
function placeOnPlane({ center, zoom, padding }: Required<Camera>, setting: Setting): Placement {
  const { renderWorldCopies } = setting;
  const width = renderWorldCopies ? 0 : Math.max(0, setting.width - padding.left - padding.right);
  const height = Math.max(0, setting.height - padding.top - padding.bottom);
  const fillingZoom = Math.log2(Math.max(width, height) / WORLD_PIXELS);
  const allowedZoom = clamp(Math.max(zoom, fillingZoom), setting.minZoom, setting.maxZoom);
  const worldPixels = WORLD_PIXELS * 2 ** allowedZoom;
  const maxLng = renderWorldCopies ? Infinity : 180 * Math.max(0, 1 - width / worldPixels);
  const maxLat = latAt(Math.min(0.5, mercatorY(MAX_LATITUDE) + height / 2 / worldPixels));
  // Adding 0 turns -0 into 0.
  const inside = (value: number, limit: number): number => clamp(value, -limit, limit) + 0;
  const [lng, lat] = [inside(center[0], maxLng), inside(center[1], maxLat)];
  return { center: [lat === center[1] ? lng : wrapDegrees(lng), lat], zoom: allowedZoom };
}

/**
 * `minZoom` holds at the equator, and gives the same size elsewhere. The centre may enter a polar
 * cap, which has no data, by up to half a screen, and by less as the cap outgrows the screen.
 */
function placeOnSphere({ center, zoom }: Required<Camera>, setting: Setting): Placement {
  const allowedZoom = clamp(zoom, setting.minZoom + zoomAtLatitude(center[1]), setting.maxZoom);
  const capDegrees = 90 - MAX_LATITUDE;
  const equatorPixels = WORLD_PIXELS * 2 ** (allowedZoom - zoomAtLatitude(90));
  const halfScreen = Math.min(setting.width, setting.height) / 2;
  const capSize = (equatorPixels * capDegrees) / 360 / halfScreen;
  const entry = Math.min(1, 1 / capSize) * clamp((4 - capSize) / 3, 0, 1);
  const maxLat = Math.min(90, MAX_LATITUDE + capDegrees * entry);
  return { center: [wrapDegrees(center[0]), clamp(center[1], -maxLat, maxLat)], zoom: allowedZoom };
}
