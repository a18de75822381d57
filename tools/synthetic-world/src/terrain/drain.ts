import { hash } from '../random.ts';
import { type Grid, STEP_LENGTH, STEP_X, STEP_Y } from './grid.ts';

export interface Drainage {
  /** Every node, each after the one that it drains to. */
  order: Int32Array;
  /** The node that each drains to; an outlet drains to itself. */
  receiver: Int32Array;
  /** Metres to the receiver. */
  reach: Float32Array;
  /** Square metres that drain through each node. */
  area: Float32Array;
}

const LEVELS_PER_METRE = 4;
const LEVELS = 8000 * LEVELS_PER_METRE;
const QUEUED = 1;
const FLOODED = 2;

/**
 * Routes water from every node to an outlet, across any pit, by flooding upwards from the outlets
 * (Barnes et al. 2014, "Priority-flood"). The queue is one linked list for each level.
 */
export function drain(grid: Grid, outlets: Uint8Array, seed: number): Drainage {
  const { size, spacing, values } = grid;
  const count = values.length;
  const order = new Int32Array(count);
  const receiver = new Int32Array(count);
  const reach = new Float32Array(count);
  const state = new Uint8Array(count);
  const first = new Int32Array(LEVELS).fill(-1);
  const next = new Int32Array(count);
  const enqueue = (node: number, level: number): void => {
    state[node] = QUEUED;
    next[node] = first[level];
    first[level] = node;
  };
  for (let node = 0; node < count; node++) if (outlets[node]) enqueue(node, 0);

  for (let level = 0, done = 0; done < count; done++) {
    while (first[level] < 0) level++;
    const node = first[level];
    first[level] = next[node];
    state[node] = FLOODED;
    order[done] = receiver[node] = node;
    const column = node & (size - 1);
    const row = (node - column) / size;
    let steepest = -Infinity;
    for (let k = 0; k < 8; k++) {
      const other = grid.index(column + STEP_X[k], row + STEP_Y[k]);
      if (!state[other]) {
        enqueue(other, Math.max(level, Math.floor(values[other] * LEVELS_PER_METRE)));
      } else if (state[other] === FLOODED && !outlets[node]) {
        // A random weight keeps streams from lining up with the grid.
        const weight = 0.35 + hash(seed + 8 * node + k);
        const slope = (weight * (values[node] - values[other])) / STEP_LENGTH[k];
        if (slope > steepest) {
          steepest = slope;
          receiver[node] = other;
          reach[node] = STEP_LENGTH[k] * spacing;
        }
      }
    }
  }

  const area = new Float32Array(count).fill(spacing * spacing);
  for (let i = count - 1; i >= 0; i--) {
    const node = order[i];
    if (!outlets[node]) area[receiver[node]] += area[node];
  }
  return { order, receiver, reach, area };
}
