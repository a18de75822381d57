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
  street: { center: toLngLat(TOWN.centre), zoom: 17, pitch: 82, bearing: 50 },
  lake: { center: toLngLat([4200, valleyAxis(4200)]), zoom: 13.6, pitch: 82, bearing: -72 },
  peaks: { center: toLngLat([-2000, 1500]), zoom: 11.8, pitch: 78, bearing: 25 },
  viaduct: { center: toLngLat([830, 2520]), zoom: 14.9, pitch: 76, bearing: -12 },
  summit: { center: toLngLat([3920, -3320]), zoom: 13, pitch: 84, bearing: -42 },
} satisfies Record<string, Camera>;
