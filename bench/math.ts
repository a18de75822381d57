// Times the math packages in Node, each on a small input and on one at least ten times larger.
import { BuildingMeshBuilder } from '@alpenglow/buildings';
import { HeightField, decodeDem, traceContours } from '@alpenglow/elevation';
import { Labeller, collectLabels, lensOptions } from '@alpenglow/labels';
import { View } from '@alpenglow/projection';
import { RESTING_INPUTS, StyleLayer, type LayerSpecification } from '@alpenglow/style';
import { POINT, SourceTile, TileFeature, TileJob } from '@alpenglow/tiles';
import maplibreContour from 'maplibre-contour';
import { randomFrom } from './data.ts';
import { median } from './stage.ts';

const RUNS = 9;
const WORLD = { z: 0, x: 0, y: 0 };

type Job = (size: number) => () => unknown;

function terrarium(size: number): Uint8ClampedArray {
  const rgba = new Uint8ClampedArray(4 * size * size);
  for (let at = 0; at < size * size; at++) {
    const [x, y] = [at % size, Math.floor(at / size)];
    const level = 34_000 + 700 * Math.sin(x / 41) * Math.cos(y / 57) + 60 * Math.sin(x / 5 + y / 7);
    rgba.set([level >> 8, level & 255, 256 * (level % 1), 255], 4 * at);
  }
  return rgba;
}

const decoding: Job = (size) => decodeDem.bind(null, terrarium(size), size, 'terrarium');

const contours: Job = (size) => traceContours.bind(null, decodeDem(terrarium(size), size, 'terrarium'), 50);

const theirContours: Job = (size) => {
  const data = decodeDem(terrarium(size), size, 'terrarium').heights;
  const tile = maplibreContour.HeightTile.fromRawDem({ width: size, height: size, data });
  return () => maplibreContour.generateIsolines(50, tile, 4096, 0);
};

const rayCasts: Job = (count) => {
  const field = new HeightField();
  field.setTiles([{ id: { z: 10, x: 0, y: 512 }, dem: decodeDem(terrarium(512), 512, 'terrarium') }]);
  return () => {
    for (let ray = 0; ray < count; ray++) {
      field.raycast((t) => [t / 1024, 0.5 + (t * ray) / count / 1024, 3000 - 2800 * t], 1, 1);
    }
  };
};

const buildingMeshes: Job = (count) => () => {
  const builder = new BuildingMeshBuilder({ extent: 8192 });
  const side = Math.ceil(Math.sqrt(count));
  const half = Math.floor(8192 / side / 3);
  for (let lot = 0; lot < count; lot++) {
    const [x, y] = [3 * half * (lot % side), 3 * half * Math.floor(lot / side)];
    const outline = [0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2].map((at, i) => (i & 1 ? y : x) + at * half);
    builder.add([[outline]], { paint: 0, group: 0, height: 10 });
  }
  return builder.finish();
};

const labelPlacement: Job = (count) => {
  const random = randomFrom(2);
  const layout = { 'icon-image': 'pin' };
  const spec: LayerSpecification = { id: 'pins', type: 'symbol', source: 'town', layout };
  const layers = [new StyleLayer(spec)];
  const pins = Array.from({ length: count }, (_, index) => {
    const place = [Math.floor(8192 * random()), Math.floor(8192 * random())];
    return new TileFeature({ type: POINT, index, properties: {} }, () => [place]);
  });
  const job = new TileJob(new SourceTile(WORLD, () => pins, layers), WORLD);
  const labeller = new Labeller();
  labeller.change({
    style: { layers: [spec], state: {} },
    addedTiles: [[1, WORLD, collectLabels(job, layers)!]],
    images: [{ id: 1, name: 'pin', width: 12, height: 12, pixelRatio: 1 }],
  });
  const size = { width: 1024, height: 1024, curvature: 0 };
  const request = {
    view: lensOptions(new View({ center: [0, 0], zoom: 0.99, bearing: 0, pitch: 0 }, size), 1),
    layers: new Set(['pins']),
    tiles: new Map([['town', [{ key: 1, id: WORLD, areas: [WORLD] }]]]),
    clock: { settled: 1, running: 1, fades: false },
    crossSourceCollisions: true,
    inputs: RESTING_INPUTS,
  };
  return () => {
    labeller.survey(request, {});
    return labeller.place(request, {});
  };
};

const JOBS: [name: string, job: Job, sizes: number[]][] = [
  ['DEM decoding, px a side', decoding, [256, 1024]],
  ['Contours, px a side', contours, [128, 512]],
  ['Contours by maplibre-contour', theirContours, [128, 512]],
  ['Ray casts', rayCasts, [100, 1000]],
  ['Building meshes, footprints', buildingMeshes, [5000, 50_000]],
  ['Label placement, icons', labelPlacement, [2000, 20_000]],
];

for (const [name, job, sizes] of JOBS) {
  let line = name.padEnd(32);
  for (const size of sizes) {
    line += `${size}: ${(await median(RUNS, job(size))).toPrecision(3)} ms`.padStart(20);
  }
  console.log(line);
}
