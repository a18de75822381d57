import { TOWN } from './features/settlements.ts';
import { toLngLat } from './frame.ts';
import { valleyAxis } from './terrain/valley.ts';

export interface Camera {
  center: [lng: number, lat: number];
  zoom: number;
  pitch: number;
  bearing: number;
}

/** Viewpoints chosen for the default seed. The town and the lake are there for any seed. */
export const CAMERAS = {
  valley: { center: toLngLat([620, 750]), zoom: 14.1, pitch: 83, bearing: 44 },
  town: { center: toLngLat(TOWN.centre), zoom: 16.3, pitch: 60, bearing: 20 },
  lake: { center: toLngLat([4200, valleyAxis(4200)]), zoom: 13.6, pitch: 82, bearing: -72 },
  peaks: { center: toLngLat([-2000, 1500]), zoom: 11.8, pitch: 78, bearing: 25 },
} satisfies Record<string, Camera>;
