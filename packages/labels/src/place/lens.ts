import {
  RADIANS_PER_DEGREE,
  Surface,
  WORLD_PIXELS,
  type Camera,
  type SurfaceOptions,
  type Vec3,
  type View,
} from '@alpenglow/projection';

/** What placement reads of a `View`, as data that can go to a worker. */
export type LensOptions = Pick<
  View,
  'camera' | 'width' | 'height' | 'matrix' | 'eye' | 'distance'
> & {
  surface: SurfaceOptions;
  pixelRatio: number;
};

export function lensOptions(view: View, pixelRatio: number): LensOptions {
  const { camera, width, height, matrix, eye, distance, surface } = view;
  const { x, y, curvature } = surface;
  return { camera, width, height, matrix, eye, distance, pixelRatio, surface: { x, y, curvature } };
}

/** The directions on the ground, east and south, that show as right and as down. */
export function screenAxesOnGround({ bearing, pitch, roll = 0 }: Camera): number[] {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of(bearing * RADIANS_PER_DEGREE));
  const [level, tipped] = [Math.cos, Math.sin].map((of) => of(roll * RADIANS_PER_DEGREE));
  const squash = Math.cos(pitch * RADIANS_PER_DEGREE);
  const axis = (right: number, down: number): number[] => {
    const length = Math.hypot(right, down) || 1;
    return [(cos * right - sin * down) / length, (sin * right + cos * down) / length];
  };
  return [...axis(squash * level, tipped), ...axis(-squash * tipped, level)];
}

/** Projects points, and keeps the last result so that nothing is allocated. */
export class Lens {
  /** In CSS pixels. */
  x = 0;
  y = 0;
  /** In distances of the map's centre. It is not positive behind the eye. */
  depth = 0;
  /** In the local frame. */
  readonly position: Vec3 = [0, 0, 0];
  readonly view: LensOptions;
  readonly surface: Surface;
  readonly axes: number[];
  /** A pixel at the map's centre, in Mercator. */
  readonly pixel: number;

  constructor(view: LensOptions) {
    this.view = view;
    this.surface = new Surface(view.surface);
    this.axes = screenAxesOnGround(view.camera);
    this.pixel = 1 / (WORLD_PIXELS * 2 ** view.camera.zoom);
  }

  project(x: number, y: number, height: number): this {
    const { matrix: m, width, distance } = this.view;
    const p = this.surface.place(this.position, x, y, height);
    const w = m[3] * p[0] + m[7] * p[1] + m[11] * p[2] + m[15];
    this.x = ((1 + (m[0] * p[0] + m[4] * p[1] + m[8] * p[2] + m[12]) / w) * width) / 2;
    this.y = ((1 - (m[1] * p[0] + m[5] * p[1] + m[9] * p[2] + m[13]) / w) * this.view.height) / 2;
    this.depth = w / distance;
    return this;
  }

  /** A pixel of something that lies on the map, in Mercator. On a sphere it keeps its true size. */
  pixelAt(y: number): number {
    const { surface, pixel } = this;
    return surface.curvature ? pixel * surface.cosLatitude * Math.cosh(surface.psiAt(y)) : pixel;
  }
}
