import { along, dot, type Vec3 } from '@alpenglow/projection';
import type { Lens } from './lens.ts';
import type { Site } from './site.ts';

/** What can hide a label. */
export interface Surroundings {
  terrain?: {
    /** Metres at a Mercator position. Neither this nor `highest` is exaggerated. */
    heightAt(x: number, y: number): number;
    highest: number;
    exaggeration: number;
  };
  /** How much of something the fog takes, from 0 to 1. */
  fogAt?(fromEye: Vec3, height: number): number;
}

/** Half way through the shader's fade. */
const LOST_IN_FOG = 0.95;
/** Pixels by which a label may sink behind a ridge and still appear, and still stay. */
const [CLEARANCE, KEPT_CLEARANCE] = [4, 10];
/** The least step, as a share of the way to the eye. */
const LEAST_STEP = 0.004;
/** Ground that rises faster than this towards the eye may be stepped over. */
const STEEPEST = 1.5;

/** Marches to the eye in steps no longer than the ground could rise to meet the ray. */
function isBehindRidge(lens: Lens, from: Vec3, terrain: Surroundings['terrain'] & {}): boolean {
  const toEye = along(lens.view.eye, from, -1);
  const rise = Math.hypot(toEye[0], toEye[1]) * STEEPEST * Math.max(terrain.exaggeration, 1);
  for (let t = 2 * LEAST_STEP; t < 1;) {
    const [x, y, height] = lens.surface.locate(along(from, toEye, t));
    if (height > terrain.highest * terrain.exaggeration) return false;
    const clearance = height - terrain.heightAt(x, y) * terrain.exaggeration;
    if (clearance < 0) return true;
    t += Math.max(clearance / rise, LEAST_STEP);
  }
  return false;
}

/** Whether an anchor is in front of the horizon, the ridges and the fog. */
export function isInSight(lens: Lens, site: Site, around: Surroundings, isShown: boolean): boolean {
  const { surface, view } = lens;
  const { x, y, height, depth } = site;
  const position = surface.place([0, 0, 0], x, y, height);
  const fromEye = along(position, view.eye, -1);
  if (surface.curvature && dot(fromEye, surface.upAt(position)) > 0) {
    const hit = surface.intersect(view.eye, fromEye, Math.min(height, 0));
    if (hit !== undefined && hit < 1) return false;
  }
  if (around.fogAt && around.fogAt(fromEye, height) > LOST_IN_FOG) return false;
  if (!around.terrain) return true;
  const pixel = lens.pixel * surface.metresPerWorld * depth;
  const raised = height + pixel * (isShown ? KEPT_CLEARANCE : CLEARANCE);
  return !isBehindRidge(lens, surface.place(position, x, y, raised), around.terrain);
}
