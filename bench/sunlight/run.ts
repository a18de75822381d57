// Checks the answers about sunlight on real data. docs/sunlight.md gives the method.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Terrain, housesAround, type LngLat } from './brute-force.ts';
import { checkHours, checkPeriods, checkShade, checkSpeed, type Figure } from './checks.ts';
import { withMap, type Scene } from './open-map.ts';

const { values: options } = parseArgs({
  options: {
    data: { type: 'string', default: '../shared/data' },
    engine: { type: 'string', default: 'packages/map/dist/browser' },
    only: { type: 'string', default: '*' },
  },
});

const environment = { sun: { date: '2026-12-21T14:00Z' } };
const alps = { dataset: 'alps', dem: 'alps-dem', environment };
const SCENES = {
  relief: {
    ...alps,
    center: [11.39, 47.29],
    zoom: 12,
    layers: [{ id: 'ground', type: 'background', paint: { 'background-color': '#aaa' } }],
    environment: { ...environment, fog: false, sky: false },
  },
  slopes: { ...alps, center: [11.39, 47.305], zoom: 13.2, pitch: 30 },
  overview: { ...alps, center: [11.39, 47.3], zoom: 12.2, pitch: 60, bearing: -20 },
  innsbruck: { ...alps, center: [11.393, 47.268], zoom: 16, pitch: 50, bearing: -10 },
  boston: { dataset: 'city', center: [-71.0565, 42.3575], zoom: 16, pitch: 50, environment },
} satisfies Record<string, Scene>;

type Check = (map: Parameters<typeof checkHours>[0], scene: Scene) => Promise<Figure[]>;

const terrainOf = ({ dem }: Scene): Terrain => new Terrain(dem && path.join(options.data, dem));

const periods: Check = (map, scene) => {
  const terrain = terrainOf(scene);
  const folder = path.join(options.data, scene.dataset);
  const houses = scene.layers ? [] : housesAround(folder, scene.center as LngLat, terrain);
  return checkPeriods(map, terrain, houses);
};

const CHECKS: [name: string, scene: keyof typeof SCENES, check: Check][] = [
  ['shade', 'relief', (map, scene) => checkShade(map, terrainOf(scene))],
  ['periods', 'relief', periods],
  ['periods', 'innsbruck', periods],
  ['periods', 'boston', periods],
  ['hours', 'innsbruck', (map) => checkHours(map, 95)],
  ['hours', 'boston', (map) => checkHours(map, 95)],
  ['hours', 'slopes', (map) => checkHours(map, 95)],
  // At this zoom the layer leaves out buildings, and reads far ground from a coarser DEM.
  ['hours', 'overview', (map) => checkHours(map)],
  ['speed', 'innsbruck', checkSpeed],
  ['speed', 'boston', checkSpeed],
];

for (const [kind, place, check] of CHECKS) {
  const title = `${kind}-${place}`;
  if (!path.matchesGlob(title, options.only)) continue;
  console.log(title);
  await withMap(options, SCENES[place], async (map) => {
    for (const { name, value, unit, atLeast = -Infinity, atMost = Infinity } of await check(map, SCENES[place])) {
      const isMet = value >= atLeast && value <= atMost;
      if (!isMet) process.exitCode = 1;
      console.log(`  ${name}: ${value.toFixed(unit === '%' ? 1 : 0)} ${unit}${isMet ? '' : ' MISSED'}`);
    }
  });
}
