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
  valley: { center: toLngLat([620, 750]), zoom: 14.1, pitch: 80, bearing: 44 },
  town: { center: toLngLat(TOWN.centre), zoom: 16.4, pitch: 68, bearing: 20 },
  lake: { center: toLngLat([4200, valleyAxis(4200)]), zoom: 13.8, pitch: 78, bearing: -80 },
  peaks: { center: toLngLat([-2000, 1500]), zoom: 11.6, pitch: 74, bearing: -15 },
} satisfies Record<string, Camera>;
