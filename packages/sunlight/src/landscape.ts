import { baseHeight } from '@alpenglow/buildings';
import { HeightField } from '@alpenglow/elevation';
import { END_WALL, FIRST_WALL, GROUP, GROUP_END, HEIGHT, RECORD } from './pack-buildings.ts';
import type { Buildings } from './pack-buildings.ts';

/** Metres to the furthest building that counts. */
export const BUILDING_REACH = 2500;

export interface LandscapeOptions {
  /** Without one, the ground is at sea level. */
  field?: HeightField;
  exaggeration?: number;
  buildings?: readonly Buildings[];
}

/** Whether a box (min x, min y, max x, max y, from `at` on) may hold something of interest. */
export type BoxTest = (boxes: Float64Array, at: number) => boolean;

/** All that can hide the sun. Make a new one when the field's tiles change. */
export class Landscape {
  readonly field: HeightField;
  readonly exaggeration: number;
  /** By building, the height that it stands on, once that has been asked for. */
  readonly #footings = new Map<Buildings, Float32Array>();

  constructor({ field, exaggeration = 1, buildings = [] }: LandscapeOptions = {}) {
    this.field = field ?? new HeightField();
    this.exaggeration = exaggeration;
    for (const each of buildings) {
      this.#footings.set(each, new Float32Array(each.records.length / RECORD).fill(NaN));
    }
  }

  groundAt(x: number, y: number): number {
    return this.field.heightAt(x, y) * this.exaggeration;
  }

  /** Visits the record of each building whose box passes `test`. */
  search(test: BoxTest, visit: (buildings: Buildings, record: number) => void): void {
    for (const buildings of this.#footings.keys()) {
      const { groups, records } = buildings;
      for (let group = 0, record = 0; group < groups.length; group += GROUP) {
        const end = groups[group + GROUP_END];
        if (!test(groups, group)) record = end;
        for (; record < end; record += RECORD) if (test(records, record)) visit(buildings, record);
      }
    }
  }

  /** Metres above sea level from which a building's height counts, as the map draws it. */
  footingOf(buildings: Buildings, record: number): number {
    const footings = this.#footings.get(buildings)!;
    const index = record / RECORD;
    if (Number.isNaN(footings[index])) {
      const { records, walls } = buildings;
      const middleX = (records[record] + records[record + 2]) / 2;
      let base = this.field.heightAt(middleX, (records[record + 1] + records[record + 3]) / 2);
      for (let at = records[record + FIRST_WALL]; at < records[record + END_WALL]; at += 4) {
        const corner = this.field.heightAt(walls[at], walls[at + 1]);
        base = baseHeight(base, corner, records[record + HEIGHT]);
      }
      footings[index] = base * this.exaggeration;
    }
    return footings[index];
  }
}
