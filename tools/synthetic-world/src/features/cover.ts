import { ramp } from '../math.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { floorHeight, riverAt } from '../terrain/valley.ts';
import { densityAt } from './settlements.ts';

/** The OpenMapTiles tags of each cover, in the order in which they lie on one another. */
export const COVERS = {
  pasture: { class: 'grass', subclass: 'fell' },
  scrub: { class: 'grass', subclass: 'scrub' },
  wood: { class: 'wood', subclass: 'wood' },
  conifers: { class: 'wood', subclass: 'forest' },
  scree: { class: 'rock', subclass: 'scree' },
  rock: { class: 'rock', subclass: 'bare_rock' },
  snow: { class: 'ice', subclass: 'glacier' },
};

/** Each cover is present where its value is positive. Values are smooth, so they contour well. */
export type Cover = Record<keyof typeof COVERS, number>;

const TREE_LINE = 1560;
const SNOW_LINE = 1900;
const SPAN = 35;

export function coverAt(terrain: Terrain, x: number, y: number): Cover {
  const { noise } = terrain;
  const height = terrain.heightAt(x, y);
  const east = terrain.heightAt(x + SPAN, y);
  const north = terrain.heightAt(x, y + SPAN);
  const southWest = terrain.heightAt(x - SPAN, y - SPAN);
  const riseEast = (2 * east - north - southWest) / (3 * SPAN);
  const riseNorth = (2 * north - east - southWest) / (3 * SPAN);
  const slope = Math.sqrt(riseEast ** 2 + riseNorth ** 2);
  /** Metres by which the ground lies below its surroundings: positive in a gully. */
  const hollow = (east + north + southWest) / 3 - height;
  const relief = height - floorHeight(x);

  const broad = noise(x / 1100, y / 1100);
  const patchy = noise(x / 310 + 40, y / 310);
  const ragged = noise(x / 75, y / 75 + 40);
  const level = height + 90 * broad + 55 * patchy + 28 * ragged;

  // Farmers have cleared the gentle ground, and left a ribbon of trees along the river.
  const isLow = relief < 500;
  const settled = isLow ? densityAt([x, y]) : 0;
  const steepness = 0.95 * ramp(0.1, 0.6, slope) - 0.58 + 0.2 * ramp(100, 600, relief);
  const riverside = isLow ? 0.8 * ramp(190, 20, Math.abs(y - riverAt(x))) : 0;
  const uncleared =
    steepness + riverside - 1.5 * settled + 0.42 * broad + 0.5 * patchy + 0.16 * ragged;
  const wood = Math.min(uncleared, (TREE_LINE - level - 14 * hollow) / 250);
  const stony = (level - 1880) / 400 + 0.9 * (slope - 0.8);
  return {
    pasture: (level - 1380) / 250,
    scrub: Math.min(uncleared + 0.08, wood + 0.5 + 0.3 * ragged),
    wood,
    conifers: Math.min(wood - 0.03, (level - 1020) / 600 - 0.4 * riseNorth - 0.45 * patchy),
    scree: stony + 0.05 * hollow + 0.12,
    rock: stony + 0.9 * (slope - 0.95) - 0.04 * hollow,
    // Snow lies longest in gullies and on north faces, and slides off the steepest rock.
    snow: (level - SNOW_LINE + 24 * hollow - 150 * riseNorth) / 400 - 0.8 * ramp(1.1, 2, slope),
  };
}
