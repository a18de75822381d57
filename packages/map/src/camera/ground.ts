import type { Vec3, View } from '@alpenglow/projection';

/** The terrain as it is drawn, in exaggerated metres. With none, it is sea level. */
export interface Ground {
  /** What heights are multiplied by. A change of it is no news about the place. */
  heightScale(): number;
  heightAt(x: number, y: number): number;
  heightRange(): [min: number, max: number];
  /** The distance from the eye to the terrain along a unit direction. */
  raycast(view: View, direction: Vec3): number | undefined;
}
