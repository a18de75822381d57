import type { StyleLayer } from '@alpenglow/style';
import { EXTENT, POINT, POLYGON, type TileFeature } from '../features/tile-feature.ts';
import { variesByFeature, type RowPaint } from '../paint/row-paint.ts';
import { cutAtGrid } from './cut-at-grid.ts';
import { RAISED_FLAG, RAISED_FLOATS, type RaisedMesh } from './raised-mesh.ts';
import { TOLERANCE, simplify } from './simplify.ts';
import type { TileJob } from './tile-job.ts';

/** Tile units between a line's points: close enough to follow the ground, or else the sphere. */
const GROUND_CELL = 128;
const SEA_CELL = 256;

interface Look {
  paint: number;
  lift: number;
  /** The flags of every point, of the first, and of the last. */
  flags: [all: number, start: number, end: number];
}

/** A feature's paths in the tile's units, as x, y, Z and progress. */
function pathsOf({ window }: TileJob, feature: TileFeature): number[][] {
  const { scale } = window;
  const [west, north] = window.sourceSquare;
  const [from, to] = feature.lineSpan ?? [0, 1];
  const level = (ring: ArrayLike<number>): number[] => {
    const points = simplify(Array.from(ring), TOLERANCE / scale);
    const runs = [0];
    for (let i = 2; i < points.length; i += 2) {
      runs.push(
        runs.at(-1)! + Math.hypot(points[i] - points[i - 2], points[i + 1] - points[i - 1]),
      );
    }
    const share = (to - from) / runs.at(-1)!;
    return runs.flatMap((run, i) => [points[2 * i], points[2 * i + 1], 0, from + run * share]);
  };
  const paths =
    feature.elevated?.paths ??
    feature.parts.flatMap((part) => (window.meets(part, SEA_CELL) ? part.rings.map(level) : []));
  return paths.map((path) =>
    path.map((part, i) => (i % 4 > 1 ? part : part * scale + (i % 4 ? north : west))),
  );
}

/** The unit vector to the right of the way from one point of a run to another, or zero. */
function rightOf(run: number[], from: number, to: number): number[] {
  const [dx, dy] = [run[to] - run[from], run[to + 1] - run[from + 1]];
  const length = Math.hypot(dx, dy);
  return length > 0 ? [-dy / length, dx / length] : [0, 0];
}

function addRun(
  mesh: { points: number[]; segments: number[] },
  run: number[],
  look: Look,
  unitsPerMetre: number,
): void {
  const [all, start, end] = look.flags;
  let distance = 0;
  for (let i = 0; i < run.length; i += 4) {
    const [x, y, z, progress] = run.slice(i, i + 4);
    const isLast = i + 4 === run.length;
    if (i > 0)
      distance += Math.hypot(x - run[i - 4], y - run[i - 3], (z - run[i - 2]) * unitsPerMetre);
    const [before, after] = [rightOf(run, i - 4, i), rightOf(run, i, i + 4)];
    const miter = 1 / Math.max(1 + before[0] * after[0] + before[1] * after[1], 0.5);
    const middle = [(x + run[i + 4]) / 2, (y + run[i + 5]) / 2];
    if (Math.min(...middle) >= 0 && Math.max(...middle) < EXTENT) {
      mesh.segments.push(mesh.points.length / RAISED_FLOATS);
    }
    mesh.points.push(x, y, (before[0] + after[0]) * miter, (before[1] + after[1]) * miter);
    mesh.points.push(z + look.lift, 0, 0, 0);
    mesh.points.push(distance, progress, look.paint, all | (i === 0 ? start : isLast ? end : 0));
  }
}

function lookOf(job: TileJob, paint: RowPaint, feature: TileFeature): Look {
  const scope = job.scopeOf(feature);
  const value = <T>(name: string): T => paint.shared.layer.value<T>(`line-${name}`, scope);
  const reference = value<string>('elevation-reference');
  const isFromSea = reference === 'none' ? feature.elevated?.isFromSea : reference === 'sea';
  const isRing = feature.type === POLYGON;
  const arrow = isRing ? 'none' : value<string>('end-arrow');
  const cap = isRing ? 'round' : value<'round'>('cap');
  const endFlag = (end: string): number =>
    RAISED_FLAG[arrow === end || arrow === 'both' ? 'arrow' : cap];
  return {
    paint: job.table.add(paint, scope),
    lift: value('z-offset'),
    flags: [isFromSea ? RAISED_FLAG.fromSea : 0, endFlag('start'), endFlag('end')],
  };
}

/** Meshes line layers that stand in the scene. */
export function meshRaised(
  job: TileJob,
  layers: readonly { layer: StyleLayer; rows: RowPaint[] }[],
): RaisedMesh | undefined {
  const mesh = { points: [] as number[], segments: [] as number[] };
  const rows: RaisedMesh['rows'] = new Map();
  let readsFeatures = false;
  for (const {
    layer,
    rows: [paint],
  } of layers) {
    const start = mesh.segments.length;
    for (const feature of job.featuresOf(layer)) {
      const paths = feature.type === POINT ? [] : pathsOf(job, feature);
      if (paths.length === 0) continue;
      const look = lookOf(job, paint, feature);
      const cell = look.flags[0] ? SEA_CELL : GROUND_CELL;
      for (const run of paths.flatMap((path) => cutAtGrid(path, cell))) {
        addRun(mesh, run, look, job.window.unitsPerMetre);
      }
    }
    if (mesh.segments.length === start) continue;
    rows.set(paint.row, [start, mesh.segments.length]);
    readsFeatures ||= variesByFeature(paint);
  }
  if (rows.size === 0) return undefined;
  const points = Float32Array.from(mesh.points);
  return { points, segments: Uint32Array.from(mesh.segments), rows, readsFeatures };
}
