import { DEFAULT_FOV, View, clamp } from '@alpenglow/projection';
import { wrapDegrees } from '../geo/wrap-degrees.ts';
import { NO_PADDING, applyOptions, type CameraOptions, type FullCamera } from './camera-options.ts';
import { NEGLIGIBLE_METRES, clearView, eyeAboveGround } from './clearance.ts';
import { constrain, zoomAtLatitude } from './constrain.ts';
import { turnAboutEye, withEyeAt } from './eye.ts';
import type { Ground } from './ground.ts';
import { readLimits, type CameraLimits, type LimitOptions } from './limits.ts';
import { recenter } from './recenter.ts';
import { Sight } from './sight.ts';

/**
 * The centre follows the ground; or a gesture or an animation sets its height; or one of those has
 * ended, and the eye stays where it was left while finer heights load.
 */
type Seat = 'ground' | 'held' | 'flown' | 'left';

/** The eye stays above the ground by this share of its distance at the greatest zoom. */
const CLEARANCE_SHARE = 1 / 16;
/** New heights that are off by more than this share of the eye's distance move the eye too. */
const SURPRISE_SHARE = 1 / 8;
/** In metres. */
const LOWEST_ROAMING_EYE = 1;
/** Further out, a centre that is swung about the eye would leave the earth behind. */
const LEAST_ROAMING_ZOOM = 7;

const ANGLES = { bearing: 0, pitch: 0, roll: 0, fov: DEFAULT_FOV };

/** Where the camera is, within its limits and above the ground. It touches no DOM. */
export class CameraState extends Sight {
  /** Call `groundChanged` after setting any of these. */
  limits: Readonly<CameraLimits>;
  /** 0 is the plane and 1 the sphere. */
  curvatureAt: (zoom: number) => number = () => 0;
  /** When false, the centre keeps the elevation that it was given. */
  centerClampedToGround = true;
  /** Frees the centre and the pitch. With `eyeHeight`, the eye follows the ground instead. */
  roaming: { eyeHeight?: number } | undefined;
  /** The same object until something changes. */
  view!: View;
  #size = { width: 0, height: 0 };
  /**
   * As it was asked for. Limits and clearance shape only the view, so that the size, projection and
   * partial terrain of a map that is still loading leave no trace.
   */
  #wanted: FullCamera = { center: [0, 0], zoom: 0, elevation: 0, padding: NO_PADDING, ...ANGLES };
  #seat: Seat = 'ground';
  /** As the view was made. */
  #last = { height: 0, scale: 0, description: '' };

  constructor(limits: LimitOptions, ground: Ground) {
    super(ground);
    this.limits = readLimits(limits);
    this.#update();
  }

  /** True from `steer` until `settle` or `jumpTo`. */
  get isSteered(): boolean {
    return this.#seat === 'held' || this.#seat === 'flown';
  }

  get followsGround(): boolean {
    return this.centerClampedToGround && !this.roaming;
  }

  /** In CSS pixels. */
  resize(width: number, height: number): void {
    this.#size = { width, height };
    this.#update();
  }

  /** Call when heights or the projection change. */
  groundChanged(): void {
    const rise = this.heightUnder(this.view.camera.center) - this.#last.height;
    const isRescaled = this.ground.heightScale() !== this.#last.scale;
    if (isRescaled && this.followsGround) this.#wanted.elevation += rise;
    const isSurprise = Math.abs(rise) > SURPRISE_SHARE * this.view.distance;
    if (this.#seat === 'left' && (isRescaled || isSurprise)) this.#seat = 'ground';
    if (this.#seat === 'ground') this.#seatOnGround();
    this.#update();
    if (this.#seat === 'left') this.#seatAlongSight();
  }

  /** A roaming camera that is given only angles turns about its eye. */
  keepsEye({ center, zoom, elevation }: CameraOptions): boolean {
    return Boolean(this.roaming) && (center ?? zoom ?? elevation) == null;
  }

  /** The camera that `options` ask for, before the limits. Throws on a bad one. */
  resolve(options: CameraOptions, from: FullCamera = this.constrain(this.#wanted)): FullCamera {
    if (this.keepsEye(options)) return turnAboutEye(this.viewOf(from), options);
    const next = applyOptions(from, options);
    if (options.zoom == null && this.curvatureAt(from.zoom) > 0) {
      next.zoom += zoomAtLatitude(next.center[1]) - zoomAtLatitude(from.center[1]);
    }
    return next;
  }

  jumpTo(options: CameraOptions): void {
    const isPlaced = options.center != null || options.elevation != null;
    this.#wanted = this.resolve(options);
    if (isPlaced || this.isSteered) this.#seat = 'ground';
    if (this.#seat === 'ground' && options.elevation == null) this.#seatOnGround();
    this.#update();
  }

  /**
   * Moves on from the view as it shows, and the centre does not follow the ground. A held camera
   * keeps its pitch and zoom over a ridge. A flown one tilts, as it will where it lands.
   */
  steer(options: CameraOptions, seat: 'held' | 'flown' = 'held'): void {
    this.#wanted = applyOptions(this.view.camera, options);
    this.#seat = seat;
    this.#update();
  }

  /** Overrules parts of the last move. */
  amend(options: CameraOptions): void {
    this.#wanted = applyOptions(this.#wanted, options);
    if (this.#seat === 'ground' && options.elevation == null) this.#seatOnGround();
    this.#update();
  }

  /** Ends steering, and puts the centre back on the ground without moving the eye. */
  settle(): void {
    if (!this.isSteered) return;
    const { camera } = this.view;
    this.#wanted = { ...camera, center: [wrapDegrees(camera.center[0]), camera.center[1]] };
    this.#seat = 'left';
    this.#update();
    this.#seatAlongSight();
  }

  constrain(camera: FullCamera): FullCamera {
    const { limits } = this;
    const isSphere = this.curvatureAt(Math.min(camera.zoom, limits.maxZoom)) > 0;
    const minZoom = clamp(LEAST_ROAMING_ZOOM, limits.minZoom, limits.maxZoom);
    const freed = this.roaming && { minZoom, maxPitch: 180 };
    return constrain(camera, { ...limits, ...this.#size, ...freed, isSphere });
  }

  /** What a camera would see, whatever the limits and the ground. */
  viewOf(camera: FullCamera, maxNear?: number): View {
    return new View(camera, {
      // A container that is not laid out yet still gets finite matrices.
      width: this.#size.width || 1,
      height: this.#size.height || 1,
      heightRange: this.ground.heightRange(),
      curvature: this.curvatureAt(camera.zoom),
      maxNear,
      farRange: this.limits.viewDistance,
    });
  }

  #seatOnGround(): void {
    if (!this.followsGround) return;
    this.#wanted.elevation = this.heightUnder(this.constrain(this.#wanted).center);
  }

  /** The centre stays off the ground while the only one that keeps the eye still breaks a limit. */
  #seatAlongSight(): void {
    const { view } = this;
    const gap = Math.abs(this.heightUnder(view.camera.center) - view.camera.elevation);
    if (gap > NEGLIGIBLE_METRES && this.followsGround) {
      const distance =
        (this.isFlat ? undefined : this.ground.raycast(view, view.forward)) ??
        view.surface.intersect(view.eye, view.forward, 0);
      if (!distance) return;
      const seated = recenter(view, distance);
      const allowed = this.constrain(seated);
      if (allowed.zoom !== seated.zoom || allowed.pitch !== seated.pitch) return;
      this.#wanted = seated;
      this.#seatOnGround();
      this.#update();
    }
    // Heights that come to a flat map lift the eye with them.
    if (this.isFlat) this.#seat = 'ground';
  }

  #update(): void {
    const { ground, roaming } = this;
    let camera = this.constrain(this.#wanted);
    let maxNear: number | undefined;
    const viewOf = (wanted: FullCamera): View => this.viewOf(this.constrain(wanted), maxNear);
    let view = this.viewOf(camera);
    const scale = ground.heightScale();
    const closest = view.distance * 2 ** (camera.zoom - this.limits.maxZoom);
    let margin = CLEARANCE_SHARE * closest;
    if (roaming) {
      const above = eyeAboveGround(view, ground);
      const lift = (roaming.eyeHeight ?? above) - above;
      camera = withEyeAt(view, [...view.eyeMercator, view.eyeHeight + lift]);
      margin = LOWEST_ROAMING_EYE;
      maxNear = Math.max(roaming.eyeHeight ?? above, margin) / 2;
      view = viewOf(camera);
    }
    const tilts = !roaming && this.#seat !== 'held' && this.#seat !== 'left';
    view = clearView(view, { ground, margin, tilts, viewOf });
    const description = describe(view);
    if (description !== this.#last.description) this.view = view;
    this.#last = { height: this.heightUnder(view.camera.center), scale, description };
  }
}

function describe({ camera, width, height, curvature, heightRange, near, far }: View): string {
  return JSON.stringify([camera, width, height, curvature, heightRange, near, far]);
}
