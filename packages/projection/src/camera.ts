export interface Padding {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** MapLibre's camera. Angles are in degrees. */
export interface Camera {
  center: [lng: number, lat: number];
  zoom: number;
  bearing: number;
  pitch: number;
  roll?: number;
  /** The vertical field of view. */
  fov?: number;
  /** The centre's height above sea level, in metres. */
  elevation?: number;
  /** In CSS pixels. The centre shows in the middle of what the padding leaves. */
  padding?: Padding;
}

/** MapLibre's: 2 atan(1 / 3), which puts the eye one and a half screen heights from the centre. */
export const DEFAULT_FOV = 36.86989764584402;

/** The angle from straight down, in degrees, at which MapLibre takes the plane to end. */
export const HORIZON_PITCH = 89.25;

export function withDefaults(camera: Camera): Required<Camera> {
  const { center, zoom, bearing, pitch, roll = 0, fov = DEFAULT_FOV, elevation = 0 } = camera;
  const padding = { top: 0, bottom: 0, left: 0, right: 0, ...camera.padding };
  return { center: [...center], zoom, bearing, pitch, roll, fov, elevation, padding };
}
