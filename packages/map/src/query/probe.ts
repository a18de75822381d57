import { along, type Vec3, type View } from '@alpenglow/projection';
import type { Box } from '@alpenglow/tiles';
import type { Scene } from '../scene/scene.ts';
import { boxOf, grown, ringOf } from './plane.ts';

/** Points along each side of a box, where the ground bends its sides. */
const BENT_STEPS = 8;

/** The place on the screen that a query asks about, and the ground under it. */
export class Probe {
  readonly view: View;
  readonly box: Box;
  /** In CSS pixels: one point, or a closed ring. */
  readonly screen: number[];
  /** The same in Mercator. Above the horizon, it follows the horizon. */
  readonly ground: number[];
  readonly groundBox: Box;
  /** False if all of it is sky. */
  readonly isOnGround: boolean;
  readonly #scene: Scene;
  readonly #surroundings = new Map<number, Box>();
  readonly #place: Vec3 = [0, 0, 0];

  constructor(scene: Scene, box: Box) {
    const { view } = scene.camera;
    this.#scene = scene;
    this.view = view;
    this.box = box;
    this.screen = box[0] === box[2] && box[1] === box[3] ? box.slice(2) : ringOf(box);
    this.ground = this.#groundUnder(this.screen);
    this.groundBox = boxOf(this.ground);

    const [x, y] = view.centerPoint;
    const nearest = [Math.min(Math.max(x, box[0]), box[2]), Math.min(Math.max(y, box[1]), box[3])];
    const samples = [...nearest, ...this.screen];
    this.isOnGround = samples.some((px, i) => {
      if (i & 1) return false;
      const ray = view.ray(px, samples[i + 1]);
      return (
        (view.surface.intersect(view.eye, ray, view.floor) ?? scene.terrain?.raycast(view, ray)) !==
        undefined
      );
    });
  }

  /** The Mercator box of the ground within at least so many pixels on the screen. */
  surroundings(pixels: number): Box {
    const margin = 2 ** Math.ceil(Math.log2(pixels + 1));
    let box = this.#surroundings.get(margin);
    if (!box)
      this.#surroundings.set(
        margin,
        (box = boxOf(this.#groundUnder(ringOf(grown(this.box, margin))))),
      );
    return box;
  }

  /** Of the building of a source that has a corner here, where it stands on terrain. */
  baseAt(source: string | undefined, x: number, y: number): number | undefined {
    return this.#scene.stands.baseAt(source, x, y);
  }

  heightAt(x: number, y: number): number {
    return this.#scene.terrain?.heightAt(x, y) ?? 0;
  }

  /** Whether the sphere's own bulge hides a place. */
  isOnFarSide(x: number, y: number, height: number): boolean {
    const { curvature, surface, eye } = this.view;
    if (!curvature) return false;
    const toPlace = along(surface.place(this.#place, x, y, height), eye, -1);
    return (surface.intersect(eye, toPlace, Math.min(height, 0)) ?? 1) < 0.999;
  }

  /** Pixels times depth, and the depth in metres: straight lines stay straight in this space. */
  project(x: number, y: number, height: number): Vec3 {
    const { surface, matrix: m, width, height: screenHeight } = this.view;
    const [east, north, up] = surface.place(this.#place, x, y, height);
    const clipX = m[0] * east + m[4] * north + m[8] * up + m[12];
    const clipY = m[1] * east + m[5] * north + m[9] * up + m[13];
    const depth = m[3] * east + m[7] * north + m[11] * up + m[15];
    return [((depth + clipX) * width) / 2, ((depth - clipY) * screenHeight) / 2, depth];
  }

  #groundUnder(screen: number[]): number[] {
    const { view } = this;
    const steps = view.curvature || this.#scene.terrain || view.horizonNdcY < 1 ? BENT_STEPS : 1;
    const ground = this.#scene.camera.groundUnder(screen[0], screen[1]).slice(0, 2);
    for (let i = 2; i < screen.length; i += 2) {
      for (let step = 1; step <= steps; step++) {
        const [px, py] = [i, i + 1].map(
          (at) => screen[at - 2] + ((screen[at] - screen[at - 2]) * step) / steps,
        );
        const [x, y] = this.#scene.camera.groundUnder(px, py);
        ground.push(view.curvature ? x - Math.round(x - ground.at(-2)!) : x, y);
      }
    }
    // A ring about a pole comes back a world away, and closes over that pole.
    const end = ground.at(-2)!;
    if (Math.abs(end - ground[0]) > 0.5) {
      const pole = view.surface.y < 0.5 ? -2 : 3;
      ground.push(end, pole, ground[0], pole, ground[0], ground[1]);
    }
    return ground;
  }
}
