// The level-of-detail rule of MapLibre GL JS 6, with its default constants. Line widths, label
// density and what a tile holds all follow from it, so any other rule would draw another map.
import { HORIZON_PITCH } from './camera.ts';
import { MAX_LATITUDE, WORLD_PIXELS, mercatorY } from './mercator.ts';
import { RADIANS_PER_DEGREE, clamp } from './vector.ts';
import type { View } from './view.ts';

/** With the horizon at the top of the screen, this many zooms show at once. */
const ZOOMS_ON_SCREEN = 9.314;

/** A pitched view takes at most this many times the tiles of a view from above. */
const TILE_COUNT_RATIO = 3;

/** How the zoom of tiles falls with their distance. Lengths are in Mercator units. */
export class TileZoom {
  /** From the eye to the centre. */
  readonly #centerDistance: number;
  /** The eye as the plane would have it, on either surface. */
  readonly #x: number;
  readonly #y: number;
  readonly #height: number;
  readonly #isSphere: boolean;
  /** Zooms lost each time the distance from the eye doubles. */
  readonly #falloff: number;
  readonly #atCenter: number;

  constructor({ camera, focalLength, forward, surface }: View) {
    const distance = focalLength / (WORLD_PIXELS * 2 ** camera.zoom);
    const centerY = mercatorY(clamp(camera.center[1], -MAX_LATITUDE, MAX_LATITUDE));
    const cosPitch = Math.abs(forward[2]);
    this.#centerDistance = distance;
    this.#x = surface.x - forward[0] * distance;
    this.#y = centerY + forward[1] * distance;
    this.#height = cosPitch * distance;
    this.#isSphere = surface.curvature > 0;

    const horizon = HORIZON_PITCH * RADIANS_PER_DEGREE;
    const halfFov = (camera.fov * RADIANS_PER_DEGREE) / 2;
    const doublingsOnScreen = Math.log2(Math.cos(horizon - 2 * halfFov) / Math.cos(horizon));
    this.#falloff = (ZOOMS_ON_SCREEN - 1) / doublingsOnScreen;

    // Tiles per radian of view go as a power of the cosine of the angle from straight down.
    const power = 2 * this.#falloff - 3;
    const pitch = Math.acos(Math.min(1, cosPitch));
    const top = Math.min(horizon, pitch + halfFov);
    const pitched = integrateCosine(power, Math.min(top, pitch - halfFov), top);
    const allowed = 2 * integrateCosine(power, 0, halfFov) * TILE_COUNT_RATIO;
    this.#atCenter =
      (this.#falloff - 1) * Math.log2(cosPitch) -
      Math.log2(Math.max(0.5, Math.cos(halfFov))) -
      Math.log2(Math.max(1, pitched / allowed)) / 2;
  }

  /** Along the ground, from under the eye to a square with this middle and half width. */
  distanceTo(x: number, y: number, half: number): number {
    const east = x - this.#x;
    if (!this.#isSphere) {
      const dx = Math.max(0, Math.abs(east) - half);
      const dy = Math.max(0, Math.abs(y - this.#y) - half);
      return Math.sqrt(dx * dx + dy * dy);
    }
    // On the sphere it is the longer side, by the shorter of two ways: round, or over a pole.
    const round = Math.abs(east - Math.round(east));
    const overPole = Math.min(Math.abs(y + this.#y), Math.abs(2 - y - this.#y));
    const direct = Math.max(round, Math.abs(y - this.#y));
    return Math.max(0, Math.min(direct, Math.max(0.5 - round, overPole)) - half);
  }

  /** Zooms to add to the camera's for a tile at this distance along the ground. */
  offsetAt(distance: number): number {
    const squared = (distance ** 2 + this.#height ** 2) / this.#centerDistance ** 2;
    return this.#atCenter - (this.#falloff * Math.log2(squared)) / 2;
  }
}

/** Whether the plane without terrain is pitched too far for one zoom to serve the whole view. */
export function isSteeplyPitched({ camera, width, height }: View): boolean {
  const roll = camera.roll * RADIANS_PER_DEGREE;
  const span = Math.abs(Math.cos(roll)) + (Math.abs(Math.sin(roll)) * width) / height;
  return camera.pitch > clamp(78.5 - (camera.fov * span) / 2, 0, 60);
}

/** The integral of cos(x)^power, by the midpoint rule in ten steps. */
function integrateCosine(power: number, from: number, to: number): number {
  const step = (to - from) / 10;
  let sum = 0;
  for (let i = 0.5; i < 10; i++) sum += Math.cos(from + i * step) ** power;
  return sum * step;
}
