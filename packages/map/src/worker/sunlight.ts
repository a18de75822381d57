import { HeightField, type DemTile } from '@alpenglow/elevation';
import type { Sun } from '@alpenglow/lighting';
import type { TileId } from '@alpenglow/projection';
import type { Scope, StyleLayer } from '@alpenglow/style';
import { Landscape, Viewpoint, packBuildings, sunHours, sunPeriods } from '@alpenglow/sunlight';
import type { Building, Buildings, Place } from '@alpenglow/sunlight';
import { EXTENT, POLYGON, allOf, type FeatureLayers } from '@alpenglow/tiles';

export type Piece = DemTile | Buildings;

export type Question =
  | { kind: 'sunlight'; points: { place: Place; sun: Sun }[] }
  | { kind: 'periods'; place: Place; range: { from: Date; to: Date } }
  | { kind: 'hours'; id: TileId; day: number; isFinest: boolean };

export interface SunlightRequest {
  owner: number;
  put?: [serial: number, piece: Piece];
  drop?: number;
  release?: boolean;
  ask?: Question & { pieces: number[]; exaggeration: number };
}

/** Layers are read as they are from the street, wherever the camera is. */
const STREET_ZOOM = 20;

const owners = new Map<number, { pieces: Map<number, Piece>; field: HeightField }>();

/** Keeps each map's pieces, and answers from them. */
export function serve({ owner, put, drop, release, ask }: SunlightRequest): unknown {
  if (release) return void owners.delete(owner);
  if (!owners.has(owner)) owners.set(owner, { pieces: new Map(), field: new HeightField() });
  const { pieces, field } = owners.get(owner)!;
  if (put) pieces.set(...put);
  if (drop) pieces.delete(drop);
  if (!ask) return undefined;

  const used = ask.pieces.map((serial) => pieces.get(serial)!);
  field.setTiles(used.filter((piece) => 'dem' in piece));
  const buildings = used.filter((piece) => 'walls' in piece);
  const landscape = new Landscape({ field, buildings, exaggeration: ask.exaggeration });
  switch (ask.kind) {
    case 'sunlight':
      return ask.points.map(({ place, sun }) => new Viewpoint(landscape, place).sunlight(sun));
    case 'periods':
      return sunPeriods(landscape, ask.place, ask.range);
    case 'hours':
      return sunHours(landscape, ask.id, ask.day, ask.isFinest ? 512 : 256);
  }
}

function* buildingsOf(layer: StyleLayer, features: FeatureLayers, id: TileId): Generator<Building> {
  const { maxzoom, minzoom = 0, 'source-layer': name } = layer.spec;
  const zoom = Math.min(Math.max(STREET_ZOOM, minzoom), (maxzoom || Infinity) - 1e-6);
  const scope: Scope = { zoom, tile: id as Scope['tile'] };
  const value = (property: string): number => layer.value(`fill-extrusion-${property}`, scope);
  if (!layer.showsAt(zoom) || !value('cast-shadows') || !value('opacity')) return;
  const scale = value('vertical-scale');
  for (const feature of allOf(features(name))) {
    scope.feature = feature;
    if (feature.type !== POLYGON || !layer.accepts(scope)) continue;
    const [height, base] = [value('height') * scale, value('base') * scale];
    for (const { rings } of feature.parts) yield { rings, height, base };
  }
}

/** What extrusion layers raise in one source tile. */
export function tileBuildings(
  layers: StyleLayer[],
  features: FeatureLayers,
  id: TileId,
): Buildings | undefined {
  const size = 2 ** -id.z;
  const buildings = packBuildings(
    layers.values().flatMap((layer) => buildingsOf(layer, features, id)),
    { x: (x) => (id.x + x / EXTENT) * size, y: (y) => (id.y + y / EXTENT) * size },
  );
  return buildings.records.length > 0 ? buildings : undefined;
}
