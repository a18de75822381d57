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
  valley: { center: toLngLat([640, 1150]), zoom: 14, pitch: 85, bearing: 33 },
  town: { center: toLngLat(TOWN.centre), zoom: 16.3, pitch: 60, bearing: 20 },
  square: { center: toLngLat(TOWN.centre), zoom: 17.1, pitch: 62, bearing: 20 },
  street: { center: toLngLat(TOWN.centre), zoom: 16.8, pitch: 85, bearing: 42 },
  lake: { center: toLngLat([4200, valleyAxis(4200)]), zoom: 13.6, pitch: 82, bearing: -72 },
  peaks: { center: toLngLat([-2000, 1500]), zoom: 11.8, pitch: 78, bearing: 25 },
  range: { center: toLngLat([500, 1200]), zoom: 12.5, pitch: 77, bearing: 68 },
  viaduct: { center: toLngLat([780, 2600]), zoom: 15.3, pitch: 72, bearing: 5 },
  slope: { center: toLngLat([3600, 5600]), zoom: 13.8, pitch: 48, bearing: 15 },
  summit: { center: toLngLat([3920, -3320]), zoom: 13, pitch: 84, bearing: -42 },
} satisfies Record<string, Camera>;
