import { collectLabels } from '@alpenglow/labels';
import type { TileMeshes } from '@alpenglow/renderer';
import type { StyleLayer } from '@alpenglow/style';
import {
  GroundMeshBuilder,
  PointMeshBuilder,
  asksToBeRaised,
  drawnFeatures,
  loadRareMeshers,
  needsRareMeshers,
  type RowPaint,
  type TileJob,
} from '@alpenglow/tiles';
import { collectBridges } from './collect-bridges.ts';
import { meshBuildings } from './mesh-buildings.ts';

export interface MeshedLayer {
  layer: StyleLayer;
  rows: RowPaint[];
}

/** Everything that a source's layers draw in one tile. */
export async function meshTile(job: TileJob, layers: readonly MeshedLayer[]): Promise<TileMeshes> {
  const ofType = (...types: string[]): MeshedLayer[] =>
    layers.filter(({ layer }) => types.includes(layer.type));
  const ground = new GroundMeshBuilder(job);
  const raised = ofType('line').filter(({ layer }) => job.hasHeights || asksToBeRaised(layer));
  if (raised.length > 0 || layers.some(({ layer }) => needsRareMeshers(layer))) {
    job.rare = await loadRareMeshers();
  }
  if (layers.some(({ layer }) => layer.stated('fill-rounded-corner-distance'))) {
    job.roundRing = (await import('./building-shapes.ts')).roundRing;
  }
  for (const each of ofType('fill', 'line')) {
    if (!raised.includes(each)) ground.add(each.layer, each.rows);
  }
  const points = new PointMeshBuilder(job);
  for (const { layer, rows } of ofType('circle')) points.add(layer, rows, job.featuresOf(layer));
  for (const { layer, rows } of ofType('heatmap')) {
    points.add(layer, rows, ground.addHeat(layer, rows));
  }
  return {
    ground: ground.finish(),
    points: points.finish(),
    raised: job.rare?.meshRaised(job, raised),
    buildings: await meshBuildings(job, ofType('fill-extrusion')),
    bridges: collectBridges(job, ofType('line')),
    labels: collectLabels(
      job,
      ofType('symbol').map(({ layer }) => layer),
    ),
    features: job.table.finish(),
    drawn: drawnFeatures(
      job,
      layers.map(({ layer }) => layer),
    ),
  };
}
