import {
  BuildingMeshBuilder,
  groupParts,
  type BuildingMesh,
  type Site,
} from '@alpenglow/buildings';
import { metresPerWorld } from '@alpenglow/projection';
import type { Scope, StyleLayer } from '@alpenglow/style';
import { EXTENT, POLYGON, type Part, type TileJob } from '@alpenglow/tiles';
import type { MeshedLayer } from './mesh-tile.ts';

const SHAPES = ['roof-shape', 'rounded-corner-distance', 'edge-radius'];
/** Metres across parts that share a base only because they touch. */
const MAX_SITE = 300;
/** Touching footprints, most of them and this many of one height, are a row of separate houses. */
const LEAST_TERRACE = 3;
/** Metres between the places along a wall where the ground is sampled. */
const PROBE_STEP = 25;
/** Metres that a height which reads feature state is assumed to stay under, for culling. */
const MAX_STATE_HEIGHT = 1000;
/** Cells round the world, which keep a large roof above the sphere. */
const WORLD_CELLS = 64;

/** The parts that stand on one base with a part. It lasts as long as the decoded source tile. */
const fellowsOf = new WeakMap<Part, Part[]>();

function findFellows(job: TileJob, layers: readonly MeshedLayer[], maxSize: number): void {
  const layerOf = new Map(
    layers.flatMap(({ layer }) =>
      job.featuresOf(layer).map((feature) => [feature, layer] as const),
    ),
  );
  const members = [...layerOf].flatMap(([feature, layer]) => {
    if (feature.type !== POLYGON) return [];
    const height = layer.value('fill-extrusion-height', job.scopeOf(feature));
    const building = feature.properties.building_id;
    return feature.parts.map((part) => ({ part, outline: part.rings[0], building, height }));
  });
  const groupOf = groupParts(members, maxSize);
  for (const group of Map.groupBy(members, (_, index) => groupOf[index]).values()) {
    const unnamed = group.filter(({ building }) => building == null);
    const byHeight = Map.groupBy(unnamed, ({ height }) => height).values();
    const isTerrace = byHeight.some(
      ({ length }) => length >= LEAST_TERRACE && length > group.length / 2,
    );
    const parts = group.map(({ part }) => part);
    for (const part of parts) fellowsOf.set(part, isTerrace ? [part] : parts);
  }
}

/** The most that a feature's top can be while this tile shows. */
function tallest(layer: StyleLayer, scope: Scope): number {
  const name = 'fill-extrusion-height';
  const least = layer.readsFeatureState(name) ? MAX_STATE_HEIGHT : 0;
  const next = layer.changesWithZoom(name, scope.zoom) ? { ...scope, zoom: scope.zoom + 1 } : scope;
  return Math.max(layer.value(name, scope), layer.value(name, next), least);
}

export async function meshBuildings(
  job: TileJob,
  layers: readonly MeshedLayer[],
): Promise<BuildingMesh | undefined> {
  if (layers.length === 0) return undefined;
  const isShaped = (layer: StyleLayer): boolean =>
    SHAPES.some((name) => layer.stated(`fill-extrusion-${name}`));
  const shapes =
    layers.some(({ layer }) => isShaped(layer)) && (await import('./building-shapes.ts'));

  const { window, table, zoom } = job;
  const source = job.scopeOf().tile!;
  const square = window.sourceSquare;
  const unitsPerMetre = (EXTENT * 2 ** zoom) / metresPerWorld((source.y + 0.5) / 2 ** source.z);
  const builder = new BuildingMeshBuilder({
    extent: EXTENT,
    sourceSquare: square,
    probeStep: PROBE_STEP * unitsPerMetre,
    cells: Math.ceil(WORLD_CELLS / 2 ** zoom),
  });
  const sites = new Map<Part[], Site>();
  const siteOf = (part: Part): Site | undefined => {
    if (!fellowsOf.has(part)) findFellows(job, layers, (MAX_SITE * unitsPerMetre) / window.scale);
    const fellows = fellowsOf.get(part)!;
    if (fellows.length > 1 && !sites.has(fellows)) {
      sites.set(
        fellows,
        fellows.map(({ rings }) => window.convert(rings[0])),
      );
    }
    return sites.get(fellows);
  };

  for (const { layer, rows } of layers) {
    const [walls, roof] = rows;
    const radiusAt = (at: number): number =>
      layer.value('fill-extrusion-ambient-occlusion-ground-radius', { zoom: at });
    const contactReach = Math.max(radiusAt(zoom), radiusAt(zoom + 1)) * unitsPerMetre;
    const measuresWalls = Boolean(layer.stated('fill-extrusion-pattern'));
    for (const feature of job.featuresOf(layer)) {
      if (feature.type !== POLYGON) continue;
      const parts = feature.parts.filter((part) => window.meets(part, contactReach));
      if (parts.length === 0) continue;
      const scope = job.scopeOf(feature);
      const style = {
        paint: table.add(walls, scope),
        group: walls.row,
        roof: roof && { paint: table.add(roof, scope), group: roof.row },
        height: tallest(layer, scope),
        shape:
          shapes && isShaped(layer)
            ? shapes.shaperOf(layer, { scope, zoom, unitsPerMetre, square })
            : undefined,
        site: undefined as Site | undefined,
        measuresWalls,
        contactReach,
      };
      for (const part of parts) {
        style.site = siteOf(part);
        builder.add([part.rings.map((ring) => window.convert(ring))], style);
      }
    }
  }
  const mesh = builder.finish();
  return mesh.indices.length + mesh.contacts.length > 0 ? mesh : undefined;
}
