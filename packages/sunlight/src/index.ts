export { Landscape, type LandscapeOptions } from './landscape.ts';
export { packBuildings, type Building, type Buildings } from './pack-buildings.ts';
export { buildingTiles, siteOf, terrainTiles, type DemZooms, type Site } from './shading-tiles.ts';
export { hoursAt, meanHours, sunHours, tileSteps, type HoursMap } from './sun-hours.ts';
export { DAY, daySteps, lowestSuns, sampleDays, solarDay, type SampleDay } from './sun-path.ts';
export { sunPeriods, type Period } from './sun-periods.ts';
export { Viewpoint, positionOf, type Place, type Sunlight } from './viewpoint.ts';
