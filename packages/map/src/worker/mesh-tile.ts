import { BuildingMeshBuilder, type BuildingMesh } from '@alpenglow/buildings';
import { collectLabels } from '@alpenglow/labels';
import type { TileMeshes } from '@alpenglow/renderer';
import type { StyleLayer } from '@alpenglow/style';
import {
  EXTENT,
  GroundMeshBuilder,
  POLYGON,
  PointMeshBuilder,
  type RowPaint,
  type TileJob,
} from '@alpenglow/tiles';

export interface MeshedLayer {
  layer: StyleLayer;
  rows: RowPaint[];
}

function meshBuildings(job: TileJob, layers: readonly MeshedLayer[]): BuildingMesh | undefined {
  const { window, table } = job;
  const builder = new BuildingMeshBuilder({ extent: EXTENT, sourceSquare: window.sourceSquare });
  for (const { layer, rows } of layers) {
    for (const feature of job.featuresOf(layer)) {
      if (feature.type !== POLYGON) continue;
      const parts = feature.parts.filter((part) => window.meets(part, 0));
      if (parts.length === 0) continue;
      const scope = job.scopeOf(feature);
      const heights = [job.zoom, job.zoom + 1].map((zoom) =>
        layer.value('fill-extrusion-height', { ...scope, zoom }),
      );
      builder.add(
        parts.map(({ rings }) => rings.map((ring) => window.convert(ring))),
        { paint: table.add(rows[0], scope), group: rows[0].row, height: Math.max(...heights) },
      );
    }
  }
  const mesh = builder.finish();
  return mesh.indices.length > 0 ? mesh : undefined;
}

/** Everything that a source's layers draw in one tile. */
export function meshTile(job: TileJob, layers: readonly MeshedLayer[]): TileMeshes {
  const ofType = (...types: string[]): MeshedLayer[] =>
    layers.filter(({ layer }) => types.includes(layer.type));
  const ground = new GroundMeshBuilder(job);
  for (const { layer, rows } of ofType('fill', 'line')) ground.add(layer, rows);
  const points = new PointMeshBuilder(job);
  for (const { layer, rows } of ofType('circle')) points.add(layer, rows, job.featuresOf(layer));
  for (const { layer, rows } of ofType('heatmap')) {
    points.add(layer, rows, ground.addHeat(layer, rows));
  }
  const solid = ofType('fill-extrusion');
  return {
    ground: ground.finish(),
    points: points.finish(),
    buildings: solid.length > 0 ? meshBuildings(job, solid) : undefined,
    labels: collectLabels(
      job,
      ofType('symbol').map(({ layer }) => layer),
    ),
    features: job.table.finish(),
  };
}
