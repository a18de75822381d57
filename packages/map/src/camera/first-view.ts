import type { CameraApi } from '../api/camera-api.ts';
import type { MapOptions } from '../api/map-options.ts';

/** Puts a new map's camera where its options say, and tells whether they said anything. */
export function showFirstView(map: CameraApi, options: MapOptions): boolean {
  const { center, zoom, bearing, pitch, roll, elevation, bounds } = options;
  map.setCenterClampedToGround(options.centerClampedToGround ?? true);
  map.setAutoFlatten(options.autoFlatten ?? false);
  map.jumpTo({ center, zoom, bearing, pitch, roll, elevation });
  if (bounds) map.fitBounds(bounds, { ...options.fitBoundsOptions, duration: 0 });
  return [center, zoom, bearing, pitch, roll, bounds].some((value) => value != null);
}
