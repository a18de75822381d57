import { mix, ramp } from '../math.ts';
import type { Noise } from '../noise.ts';
import { drain, type Drainage } from './drain.ts';
import { Grid, STEP_LENGTH, STEP_X, STEP_Y } from './grid.ts';
import { floorHalfWidth, PERIOD, valleyAxis } from './valley.ts';

export interface ErodedLand {
  /** Metres above the valley floor. */
  relief: Grid;
  drainage: Drainage;
}

/** Coarse grids settle the side valleys cheaply; each finer one adds its own gullies. */
const STAGES = [
  { size: 64, rounds: 30, rate: 0.4 },
  { size: 128, rounds: 20, rate: 0.4 },
  { size: 256, rounds: 10, rate: 0.4 },
  { size: 512, rounds: 4, rate: 0.4 },
  { size: 1024, rounds: 2, rate: 0.3 },
];
/** In metres, for a concavity of one half. */
const CHANNEL_STEEPNESS = 320;
/** A stream with this catchment (m²) has laid down a floor of its own. */
const TRUNK_AREA = 9e6;
const GULLY_AREA = 40_000;

interface Bedrock {
  /** 1 on the floor of the main valley, which is the base level. */
  outlets: Uint8Array;
  /** About 1; hard rock stands steeper. */
  hardness: Float32Array;
}

/** Mountains in balance between uplift, rivers and rockfall. */
export function erode(noise: Noise, seed: number): ErodedLand {
  let relief = firstGuess(noise);
  let drainage!: Drainage;
  for (const { size, rounds, rate } of STAGES) {
    relief = refine(relief, size, noise);
    const bedrock = layBedrock(relief, noise);
    for (let round = 0; round < rounds; round++) {
      drainage = drain(relief, bedrock.outlets, seed << 23);
      incise(relief, drainage, bedrock, rate);
      shedTalus(relief, drainage, bedrock);
    }
  }
  creep(relief);
  gradeStreams(relief, drainage);
  return { relief, drainage };
}

/** Noise that repeats `count` times around the torus. */
const torusNoise = (noise: Noise, x: number, y: number, count: number): number =>
  noise((x / PERIOD) * count + 0.37, (y / PERIOD) * count + 0.61, count);

function firstGuess(noise: Noise): Grid {
  const grid = new Grid(STAGES[0].size);
  for (let node = 0; node < grid.values.length; node++) {
    const [x, y] = grid.position(node);
    const hills = torusNoise(noise, x, y, 8) + 0.5 * torusNoise(noise, x, y, 16);
    grid.values[node] = 400 + 0.03 * Math.abs(y - valleyAxis(x)) + 220 * hills;
  }
  return grid;
}

/** Resamples through a slight warp, which bends the straight runs that a coarse grid leaves. */
function refine(coarse: Grid, size: number, noise: Noise): Grid {
  const fine = new Grid(size);
  const count = Math.min(256, size / 4);
  const sway = 0.9 * fine.spacing;
  for (let node = 0; node < fine.values.length; node++) {
    const [x, y] = fine.position(node);
    const east = sway * torusNoise(noise, x, y, count);
    const north = sway * torusNoise(noise, y, -x, count);
    const height = coarse.sample(x + east, y + north);
    // Hollows gather the water that starts new gullies.
    fine.values[node] = Math.max(0, height + 0.7 * (east - north) * ramp(0, 700, height));
  }
  return fine;
}

function layBedrock(grid: Grid, noise: Noise): Bedrock {
  const outlets = new Uint8Array(grid.values.length);
  const hardness = new Float32Array(grid.values.length);
  for (let column = 0; column < grid.size; column++) {
    const [x] = grid.position(column);
    const axis = valleyAxis(x);
    const halfWidth = floorHalfWidth(x);
    for (let node = column; node < outlets.length; node += grid.size) {
      const [, y] = grid.position(node);
      const beyondFloor = Math.abs(y - axis) - halfWidth;
      const bays = beyondFloor < 500 ? 220 * (1 + torusNoise(noise, x, y, 32)) : 0;
      outlets[node] = Number(beyondFloor < bays);
      // The walls of the main valley are hard, so that high peaks stand close to it.
      hardness[node] =
        mix(1.12, 0.8, ramp(3000, 9000, beyondFloor)) +
        0.24 * torusNoise(noise, x, y, 8) +
        0.2 * torusNoise(noise, y, x, 64);
    }
  }
  return { outlets, hardness };
}

/** The steepest slope that stands: soil low down, bare rock above. */
const talusSlope = (height: number, hardness: number): number =>
  hardness * mix(0.62, 1.02, ramp(600, 1700, height));

/**
 * Moves the land towards the steady state of the stream power law, slope = steepness / √area,
 * integrated upstream from the outlets (Whipple and Tucker 1999; Tzathas et al. 2024).
 */
function incise(grid: Grid, drainage: Drainage, bedrock: Bedrock, rate: number): void {
  const { values } = grid;
  const { order, receiver, reach, area } = drainage;
  const steady = new Float32Array(values.length);
  const trunkHeight = new Float32Array(values.length);
  for (const node of order) {
    if (bedrock.outlets[node]) {
      values[node] = 0;
      continue;
    }
    const below = receiver[node];
    const hardness = bedrock.hardness[node];
    const channel = (CHANNEL_STEEPNESS * hardness) / Math.sqrt(area[node]);
    // Debris gathers at the foot of each wall, and rounds the big valleys into troughs.
    const apron = mix(0.13, 1.5, ramp(0, 330, steady[below] - trunkHeight[below]));
    // Debris flows cut gullies where there is still too little water for a stream.
    const gully = mix(0.62, 1.35, GULLY_AREA / (GULLY_AREA + area[node]));
    const slope = Math.min(channel, apron, gully * talusSlope(steady[below], hardness));
    steady[node] = steady[below] + slope * reach[node];
    trunkHeight[node] = area[node] > TRUNK_AREA ? steady[node] : trunkHeight[below];
    values[node] = mix(values[node], steady[node], rate);
  }
}

/** Rock falls from wherever it stands too steeply above any neighbour. */
function shedTalus(grid: Grid, { order }: Drainage, { hardness }: Bedrock): void {
  const { size, spacing, values } = grid;
  for (const node of order) {
    const column = node & (size - 1);
    const row = (node - column) / size;
    const rise = 1.35 * spacing * talusSlope(values[node], hardness[node]);
    for (let k = 0; k < 8; k++) {
      const foot = values[grid.index(column + STEP_X[k], row + STEP_Y[k])];
      values[node] = Math.min(values[node], foot + rise * STEP_LENGTH[k]);
    }
  }
}

/** Soil creep (diffusion) softens the low slopes and leaves the crests sharp. */
function creep(grid: Grid): void {
  const { size, values } = grid;
  for (let round = 0; round < 5; round++) {
    const before = values.slice();
    for (let node = 0; node < values.length; node++) {
      const column = node & (size - 1);
      const row = (node - column) / size;
      let sum = 0;
      for (let k = 0; k < 4; k++) sum += before[grid.index(column + STEP_X[k], row + STEP_Y[k])];
      values[node] = mix(before[node], sum / 4, mix(0.7, 0.08, ramp(50, 700, before[node])));
    }
  }
}

/** Creep fills the narrows of a bed. The stream cuts through again, and a large one widens it. */
function gradeStreams(grid: Grid, { order, receiver, area }: Drainage): void {
  const { size, values } = grid;
  const isLarge = (node: number): boolean => area[node] > TRUNK_AREA / 4;
  for (const node of order.filter((each) => area[each] > 10 * GULLY_AREA).reverse()) {
    values[receiver[node]] = Math.min(values[receiver[node]], values[node]);
    if (!isLarge(node)) continue;
    for (let k = 0; k < 8; k++) {
      const bank = grid.index((node % size) + STEP_X[k], Math.floor(node / size) + STEP_Y[k]);
      if (!isLarge(bank)) values[bank] = Math.min(values[bank], values[node] + 1);
    }
  }
}
