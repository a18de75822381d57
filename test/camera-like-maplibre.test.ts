import type { Map } from '@alpenglow/map';
import { expect, MapHandle, styleOf, test } from './harness/index.ts';

type Call = [method: keyof Map, ...args: unknown[]];

const START = { center: [11, 47], zoom: 6, bearing: 20, pitch: 30, roll: 0, padding: 0 };
const BOX = [5, 44, 14, 49];
const NOW = { duration: 0 };
const LOPSIDED = { top: 10, bottom: 60, left: 90, right: 0 };

/** Calls that give the same on the plane and on the sphere. */
const EVERYWHERE: Call[][] = [
  [['jumpTo', { center: [-70, -30], zoom: 4, bearing: 200, pitch: 10, roll: 15 }]],
  [['easeTo', { center: [12, 48], zoom: 7, padding: LOPSIDED, ...NOW }]],
  [['easeTo', { center: [12, 48], zoom: 7, offset: [60, -40], ...NOW }]],
  [['flyTo', { center: [-170, 10], zoom: 9, bearing: -170, pitch: 50, ...NOW }]],
  [['flyTo', { center: [30, 10], ...NOW }]],
  [
    ['zoomIn', NOW],
    ['zoomIn', NOW],
    ['zoomOut', NOW],
  ],
  [
    ['setZoomSnap', 0.5],
    ['setZoom', 6.3],
    ['zoomIn', NOW],
    ['setZoomSnap', 0],
  ],
  [
    ['rotateTo', 5, NOW],
    ['snapToNorth', NOW],
  ],
  [['resetNorthPitch', NOW]],
  [
    ['setMinZoom', 7],
    ['setMinZoom', null],
  ],
  [
    ['setMaxPitch', 20],
    ['setMaxPitch', 85],
  ],
  [['resize']],
  [['calculateCameraOptionsFromTo', { lng: 11, lat: 47 }, 3000, { lng: 11.05, lat: 47.02 }, 500]],
];

/** On the sphere, MapLibre only comes near an anchor, and host tests check that we meet it. */
const ON_THE_PLANE: Call[][] = [
  [['easeTo', { zoom: 8, bearing: 50, around: [11.5, 47.2], ...NOW }]],
  [['panBy', [80, 30], NOW]],
  [
    [
      'calculateAnchoredCameraOptions',
      { anchorLocation: [12, 47], anchorScreenPoint: [90, 200], zoom: 7 },
    ],
  ],
  [['getBounds']],
  [['setPitch', 80], ['getBounds']],
  [['setPadding', LOPSIDED], ['getBounds']],
  [
    ['panBy', [9000, 0], NOW],
    ['panBy', [9000, 0], NOW],
  ],
  [
    ['setPitch', 0],
    ['fitBounds', BOX, NOW],
  ],
  [['fitBounds', BOX, NOW]],
  [['fitBounds', BOX, { pitch: 50, ...NOW }]],
  [['cameraForBounds', BOX, { padding: LOPSIDED, bearing: 40, offset: [20, 10] }]],
  [['cameraForBounds', [170, -20, -170, 10], { maxZoom: 2 }]],
  [['cameraForBounds', [3, 4, 3, 4]]],
  [
    ['setPadding', LOPSIDED],
    ['fitBounds', BOX, { padding: 20, linear: true, ...NOW }],
  ],
  [['fitBounds', BOX, { padding: LOPSIDED, absolutePadding: true, ...NOW }]],
  [
    ['setPitch', 0],
    ['fitScreenCoordinates', [50, 60], [200, 150], 20, NOW],
  ],
  [
    ['setMaxBounds', [4, 46.8, 13, 52]],
    ['setCenter', [0, 0]],
    ['getMinZoom', true],
    ['setMaxBounds', null],
  ],
  [['calculateCameraOptionsFromCameraLngLatAltRotation', [11, 47], 3000, 40, 60]],
  [['calculateCameraOptionsFromCameraLngLatAltRotation', [11, 47], 3000, 40, 88]],
];

/** What each call gives, the camera after it, and the events that it fires. */
function play(map: MapHandle, scripts: Call[][]) {
  return map.run(
    (map, { scripts, start }) => {
      const events: string[] = [];
      for (const kind of ['move', 'zoom', 'rotate', 'pitch', 'roll'] as const) {
        for (const phase of ['start', '', 'end'] as const) {
          map.on(`${kind}${phase}`, ({ type }) => events.push(type));
        }
      }
      return scripts.map((calls) => {
        map.jumpTo({ ...start, padding: { top: 0, bottom: 0, left: 0, right: 0 } } as never);
        return calls.map(([method, ...args]) => {
          events.length = 0;
          const result = Reflect.apply(map[method] as () => unknown, map, args);
          // A limit's events come in another order there.
          if (method.startsWith('setM')) events.sort();
          const camera = [
            map.getCenter(),
            map.getZoom(),
            map.getBearing(),
            map.getPitch(),
            map.getRoll(),
            map.getPadding(),
          ];
          return JSON.parse(
            JSON.stringify({ result: result === map ? 0 : result, camera, events }),
          );
        });
      });
    },
    { scripts, start: START },
  );
}

function closeTo(value: unknown, share: number): unknown {
  if (typeof value === 'number')
    return expect.closeTo(value, -Math.log10(2 * share * Math.max(1, Math.abs(value))));
  if (Array.isArray(value)) return value.map((item) => closeTo(item, share));
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, closeTo(item, share)]),
  );
}

test.for([
  ['mercator', ON_THE_PLANE],
  ['vertical-perspective', []],
] as const)(
  'on %s, camera calls end where MapLibre’s do, with its events',
  async ([type, own], { open }) => {
    const scripts = [...EVERYWHERE, ...own];
    const options = {
      style: styleOf({ projection: { type } }),
      size: [400, 300] as [number, number],
    };
    const ours = await play(await open(options), scripts);
    const theirs = await play(await open({ ...options, engine: 'maplibre' }), scripts);
    for (const [i, calls] of scripts.entries()) {
      expect.soft(ours[i], JSON.stringify(calls)).toEqual(closeTo(theirs[i], 2e-4));
    }
  },
);

test('an ease and a flight pass through the cameras that MapLibre’s do', async ({ open }) => {
  const cameras = async (engine: 'alpenglow' | 'maplibre') => {
    const map = await open({ style: styleOf({}), size: [400, 300], engine });
    return map.run(async (map, start) => {
      const seen = [];
      const near = { center: [13, 48], zoom: 8, bearing: 210, pitch: 60 };
      const far = { center: [-70, 40], zoom: 12 };
      for (const [method, goal] of [
        ['easeTo', near],
        ['flyTo', near],
        ['flyTo', far],
        ['flyTo', { ...far, minZoom: 4 }],
      ] as const) {
        for (const share of [0.3, 0.8]) {
          map.jumpTo({ ...start, padding: undefined } as never);
          map[method]({ ...goal, duration: 1e5, easing: () => share } as never);
          await map.once('move');
          seen.push([
            ...map.getCenter().toArray(),
            map.getZoom(),
            map.getBearing(),
            map.getPitch(),
          ]);
        }
      }
      map.stop();
      return seen;
    }, START);
  };
  expect(await cameras('alpenglow')).toEqual(closeTo(await cameras('maplibre'), 1e-6));
});
