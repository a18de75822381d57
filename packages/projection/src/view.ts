import { withDefaults, type Camera } from './camera.ts';
import { farPlane } from './far-plane.ts';
import { Frustum } from './frustum.ts';
import { MAX_LATITUDE, WORLD_PIXELS, mercatorX, mercatorY, metresPerWorld } from './mercator.ts';
import { Surface } from './surface.ts';
import { RADIANS_PER_DEGREE, along, clamp, dot, normalize, scale, type Vec3 } from './vector.ts';

export interface ViewOptions {
  /** In CSS pixels. */
  width: number;
  height: number;
  curvature: number;
  /** The lowest ground and the highest ground or roof, in metres. */
  heightRange?: [min: number, max: number];
  /** Brings the near plane this close, in metres, for an eye that stands on the ground. */
  maxNear?: number;
  /** The least and the greatest depth at which the view ends, in metres. */
  farRange?: { min?: number; max?: number };
}

/** A pole has no Mercator position, so the origin stops 111 m short of it. */
const NEAR_POLE = 89.999;

/** MapLibre's near plane is at this share of the screen's height, in pixels. */
const NEAR_SHARE = 1 / 50;

/** An immutable camera over a surface. Positions are in the local frame, and lengths in metres. */
export class View {
  readonly camera: Required<Camera>;
  readonly width: number;
  readonly height: number;
  readonly heightRange: [min: number, max: number];
  /** The lowest that the ground can be: sea level, or under it. */
  readonly floor: number;
  readonly surface: Surface;
  /** Where the centre shows, in CSS pixels. */
  readonly centerPoint: [number, number];
  /** In CSS pixels. */
  readonly focalLength: number;
  /** At the centre. */
  readonly metresPerPixel: number;
  /** From the eye to the centre. */
  readonly distance: number;
  readonly eye: Vec3;
  readonly eyeMercator: [x: number, y: number];
  /** Above sea level. */
  readonly eyeHeight: number;
  readonly forward: Vec3;
  /** The vertical at the eye. */
  readonly up: Vec3;
  /** Times (ndcX, ndcY, 1), the ray through a pixel, with length 1 along `forward`. */
  readonly rayBasis: Float64Array;
  readonly near: number;
  readonly far: number;
  /** From the local frame to clip space, and back. */
  readonly matrix: Float64Array;
  readonly inverse: Float64Array;
  #frustum: Frustum | undefined;
  #horizonNdcY: number | undefined;

  constructor(camera: Camera, options: ViewOptions) {
    const { width, height, curvature, heightRange = [0, 0], maxNear = Infinity } = options;
    this.camera = withDefaults(camera);
    const { center, zoom, fov, elevation, padding } = this.camera;
    this.width = width;
    this.height = height;
    this.heightRange = heightRange;
    this.floor = Math.min(0, elevation, heightRange[0]);

    // Past the edge of the Mercator square, a zoom keeps the scale that it has on that edge.
    const squareY = mercatorY(clamp(center[1], -MAX_LATITUDE, MAX_LATITUDE));
    const y = curvature ? mercatorY(clamp(center[1], -NEAR_POLE, NEAR_POLE)) : squareY;
    this.surface = new Surface({ x: mercatorX(center[0]), y, curvature });
    this.metresPerPixel = metresPerWorld(squareY) / (WORLD_PIXELS * 2 ** zoom);
    this.focalLength = height / 2 / Math.tan((fov * RADIANS_PER_DEGREE) / 2);
    this.distance = this.focalLength * this.metresPerPixel;
    this.centerPoint = [
      clamp((width + padding.left - padding.right) / 2, 0, width),
      clamp((height + padding.top - padding.bottom) / 2, 0, height),
    ];

    const [right, top, forward] = screenAxes(this.camera);
    this.forward = forward;
    this.eye = along([0, 0, elevation], forward, -this.distance);
    const [eyeX, eyeY, eyeHeight] = this.surface.locate(this.eye);
    this.eyeMercator = [eyeX, eyeY];
    this.eyeHeight = eyeHeight;
    this.up = this.surface.upAt(this.eye);

    const [shiftX, shiftY] = this.#toNdc(...this.centerPoint);
    const across = scale(right, width / 2 / this.focalLength);
    const upwards = scale(top, height / 2 / this.focalLength);
    const middle = along(along(forward, across, -shiftX), upwards, -shiftY);
    this.rayBasis = Float64Array.of(...across, ...upwards, ...middle);

    this.near = Math.min(height * NEAR_SHARE * this.metresPerPixel, maxNear);
    const { min = 0, max = Infinity } = options.farRange ?? {};
    // The centre stays in view, however far the camera zooms out.
    this.far = clamp(farPlane(this), min, Math.max(max, 1.01 * this.distance));

    // OpenGL's perspective: clip w is the depth, and clip z is slope × depth + bias.
    const slope = (this.far + this.near) / (this.far - this.near);
    const bias = -this.near * (slope + 1);
    const rows = [
      along(scale(forward, shiftX), right, (2 * this.focalLength) / width),
      along(scale(forward, shiftY), top, (2 * this.focalLength) / height),
      scale(forward, slope),
      forward,
    ];
    this.matrix = new Float64Array(16);
    for (const [i, row] of rows.entries()) {
      for (let axis = 0; axis < 3; axis++) this.matrix[4 * axis + i] = row[axis];
      this.matrix[12 + i] = (i === 2 ? bias : 0) - dot(row, this.eye);
    }
    this.inverse = new Float64Array(16);
    this.inverse.set(across);
    this.inverse.set(upwards, 4);
    this.inverse.set([...scale(this.eye, 1 / bias), 1 / bias], 8);
    this.inverse.set([...along(middle, this.eye, -slope / bias), -slope / bias], 12);
  }

  get curvature(): number {
    return this.surface.curvature;
  }

  get frustum(): Frustum {
    return (this.#frustum ??= new Frustum(this.matrix));
  }

  /** The lowest NDC y at which sky can show: 1 when none is in view, -1 when it is anywhere. */
  get horizonNdcY(): number {
    return (this.#horizonNdcY ??= this.#findHorizon());
  }

  /** From Mercator and metres to CSS pixels. What is behind the eye lands off the screen. */
  project(x: number, y: number, height: number): [number, number] {
    const [east, north, up] = this.surface.place([0, 0, 0], x, y, height);
    const m = this.matrix;
    const clipX = m[0] * east + m[4] * north + m[8] * up + m[12];
    let clipY = m[1] * east + m[5] * north + m[9] * up + m[13];
    let w = m[3] * east + m[7] * north + m[11] * up + m[15];
    if (w <= 0) {
      // As in MapLibre: one screen's size outside, on the side by which it left.
      if (!clipX && !clipY) clipY = -1;
      w = Math.max(Math.abs(clipX), Math.abs(clipY)) / 3;
    }
    return [((1 + clipX / w) * this.width) / 2, ((1 - clipY / w) * this.height) / 2];
  }

  /** The unit direction from the eye through a point of the screen. */
  ray(px: number, py: number): Vec3 {
    return normalize(this.#rayAt(...this.#toNdc(px, py)));
  }

  /** Where a pixel's ray is `height` metres high, in Mercator; or the horizon under that ray. */
  unproject(px: number, py: number, height: number): [number, number] {
    const ray = this.ray(px, py);
    const distance = this.surface.intersect(this.eye, ray, height);
    const [x, y] = this.surface.locate(
      distance === undefined ? this.#horizonUnder(ray, height) : along(this.eye, ray, distance),
    );
    return [x, y];
  }

  #toNdc(px: number, py: number): [number, number] {
    return [(2 * px) / this.width - 1, 1 - (2 * py) / this.height];
  }

  #rayAt(ndcX: number, ndcY: number): Vec3 {
    const m = this.rayBasis;
    const part = (axis: number): number => m[axis] * ndcX + m[3 + axis] * ndcY + m[6 + axis];
    return [part(0), part(1), part(2)];
  }

  #horizonUnder(ray: Vec3, height: number): Vec3 {
    const { eye, up, eyeHeight } = this;
    const { radius } = this.surface;
    const level = normalize(along(ray, up, -dot(ray, up)));
    if (!this.curvature) return along(eye, level, this.far);
    const tangent = Math.sqrt(Math.abs(eyeHeight - height) * (2 * radius + eyeHeight + height));
    const share = tangent / (radius + eyeHeight);
    return along(along(eye, level, share * (radius + height)), up, -share * tangent);
  }

  /** The ground's image is convex, so a row shows sky only if one of its ends does. */
  #findHorizon(): number {
    const seaLevel = Math.min(0, this.camera.elevation);
    const showsSky = (ndcY: number): boolean =>
      [-1, 1].some((ndcX) => {
        const depth = this.surface.intersect(this.eye, this.#rayAt(ndcX, ndcY), seaLevel);
        return depth === undefined || depth > this.far;
      });
    if (showsSky(-1)) return -1;
    if (!showsSky(1)) return 1;
    let ground = -1;
    for (let step = 1; step > 1e-4; step /= 2) if (!showsSky(ground + step)) ground += step;
    return ground;
  }
}

/** The screen's right, its top, and the direction of view. */
function screenAxes(camera: Required<Camera>): [Vec3, Vec3, Vec3] {
  const axes: [Vec3, Vec3, Vec3] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, -1],
  ];
  const turn = (from: number, towards: number, degrees: number): void => {
    const [a, b] = [axes[from], axes[towards]];
    const [sin, cos] = [Math.sin, Math.cos].map((of) => of(degrees * RADIANS_PER_DEGREE));
    axes[from] = along(scale(a, cos), b, sin);
    axes[towards] = along(scale(b, cos), a, -sin);
  };
  turn(1, 0, camera.bearing);
  turn(2, 1, camera.pitch);
  turn(1, 0, camera.roll);
  return axes;
}
