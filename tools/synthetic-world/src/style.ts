import type {
  ExpressionSpecification as Expression,
  FillLayerSpecification,
  LayerSpecification,
  LineLayerSpecification,
  StyleSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import { labelLayers } from './label-layers.ts';

const SOURCE = 'openmaptiles';
const WATER = '#58a6cf';
const MAIN_ROADS = ['motorway', 'trunk', 'primary'];
const MIDDLE_ROADS = ['secondary', 'tertiary'];

const is = (key: string, ...values: string[]): Expression => [
  'match',
  ['get', key],
  values,
  true,
  false,
];
const isBridge = is('brunnel', 'bridge');
const isArea: Expression = ['match', ['geometry-type'], ['Polygon', 'MultiPolygon'], true, false];
const isWay = (...classes: string[]): Expression => [
  'all',
  is('class', ...classes),
  ['!', isArea],
  ['!', is('brunnel', 'tunnel')],
];
const isRoad = isWay(...MAIN_ROADS, ...MIDDLE_ROADS, 'minor', 'service');

/** Pixels at z10, z14 and z18. From z18 a line keeps its width on the ground. */
function width(
  far: number | Expression,
  middle: number | Expression,
  near: number | Expression,
): Expression {
  return [
    'interpolate',
    ['exponential', 1.8],
    ['zoom'],
    10,
    far,
    14,
    middle,
    18,
    near,
    22,
    ['*', 16, near],
  ];
}

const byRoad = <T extends number | string>(main: T, middle: T, minor: T): Expression =>
  ['match', ['get', 'class'], MAIN_ROADS, main, MIDDLE_ROADS, middle, minor] as Expression;

const roadWidth = (edge: number): Expression =>
  width(
    byRoad(1.1, 0.6, 0.2),
    byRoad(3.2 + edge, 2.4 + edge, 1.4 + edge),
    byRoad(50 + 9 * edge, 38 + 9 * edge, 25 + 9 * edge),
  );

function fill(
  id: string,
  layer: string,
  filter: Expression,
  colour: string | Expression,
): FillLayerSpecification {
  const paint = { 'fill-color': colour };
  return { id, type: 'fill', source: SOURCE, 'source-layer': layer, filter, paint };
}

function line(
  id: string,
  layer: string,
  filter: Expression,
  paint: LineLayerSpecification['paint'],
): LineLayerSpecification {
  const layout = { 'line-join': 'round' } as const;
  return { id, type: 'line', source: SOURCE, 'source-layer': layer, filter, layout, paint };
}

const cover = (
  id: string,
  filter: Expression,
  colour: string | Expression,
): FillLayerSpecification => fill(id, 'landcover', filter, colour);

const bySubclass = (colours: Record<string, string>, other: string): Expression =>
  ['match', ['get', 'subclass'], ...Object.entries(colours).flat(), other] as unknown as Expression;

/** Roads and railways. Bridges have layers of their own, so that an engine can lift them. */
function ways(prefix: string, filter: Expression): LineLayerSpecification[] {
  const way = (id: string, kind: Expression, paint: LineLayerSpecification['paint']) =>
    line(prefix + id, 'transportation', ['all', kind, filter], paint);
  const edge = prefix ? { colour: '#857c70', width: 1.6 } : { colour: '#b5ac94', width: 0.7 };
  return [
    way('kerb', isRoad, { 'line-color': edge.colour, 'line-width': roadWidth(edge.width) }),
    way('ballast', isWay('rail'), { 'line-color': '#8b847c', 'line-width': width(0.7, 2.2, 30) }),
    {
      ...way('sleepers', isWay('rail'), {
        'line-color': '#e8e2d6',
        'line-width': width(0.2, 0.9, 9),
        'line-dasharray': [4, 4],
      }),
      minzoom: 13,
    },
    way('road', isRoad, {
      'line-color': byRoad('#f6e2b0', '#f5efe0', '#ece6d7'),
      'line-width': roadWidth(0),
    }),
  ];
}

const TOWN_GREEN = ['park', 'garden', 'village_green', 'recreation_ground'];

// The colours are those of full daylight, with no shading of their own: the sun supplies that.
const LAYERS: LayerSpecification[] = [
  { id: 'meadow', type: 'background', paint: { 'background-color': '#a9be78' } },
  cover(
    'farmland',
    is('class', 'farmland'),
    bySubclass({ farm: '#c6b283', orchard: '#8fae69', plant_nursery: '#bfc680' }, '#d8cb8c'),
  ),
  cover(
    'grass',
    is('class', 'grass'),
    bySubclass({ fell: '#b4b67c', grassland: '#9db970', scrub: '#8ca468' }, '#b3c67f'),
  ),
  fill('suburb', 'landuse', is('class', 'residential', 'suburb', 'neighbourhood'), '#b9c491'),
  fill(
    'centre',
    'landuse',
    is('class', 'commercial', 'retail', 'industrial', 'railway'),
    '#d6cdb9',
  ),
  cover('garden', is('subclass', ...TOWN_GREEN), '#9dbb74'),
  cover('wood', is('class', 'wood'), bySubclass({ forest: '#567d55' }, '#668c58')),
  cover('sand', is('class', 'sand'), '#e2d7b4'),
  cover('rock', is('class', 'rock'), bySubclass({ scree: '#d0c6b6' }, '#bdb1a8')),
  cover('snow', is('class', 'ice'), '#f8f9fc'),
  line('stream', 'waterway', ['!', is('brunnel', 'tunnel')], {
    'line-color': '#6fb2d2',
    'line-width': width(['case', is('class', 'river'), 1.4, 0.4], 1.2, 16),
  }),
  line('shore', 'water', isArea, { 'line-color': '#d9d5bb', 'line-width': width(0.3, 2.4, 30) }),
  fill('water', 'water', ['!', is('brunnel', 'tunnel')], WATER),
  fill('square', 'transportation', isArea, '#e9e1cf'),
  line('track', 'transportation', isWay('track', 'path'), {
    'line-color': '#d9cfae',
    'line-width': width(0.2, 1.1, 14),
  }),
  ...ways('', ['!', isBridge]),
  ...ways('bridge-', isBridge),
  {
    id: 'building',
    type: 'fill-extrusion',
    source: SOURCE,
    'source-layer': 'building',
    minzoom: 12,
    filter: ['!=', ['get', 'hide_3d'], true],
    paint: {
      'fill-extrusion-color': ['to-color', ['coalesce', ['get', 'colour'], ''], '#eee3d0'],
      'fill-extrusion-height': ['coalesce', ['get', 'render_height'], 5],
      'fill-extrusion-base': ['coalesce', ['get', 'render_min_height'], 0],
    },
  },
];

export interface ValleyOptions {
  /** The URLs of a vector source's TileJSON and of a DEM's. */
  vector: string;
  dem?: string;
  labels?: boolean;
}

/** A style for any OpenMapTiles source. */
export function valleyStyle({ vector, dem, labels }: ValleyOptions): StyleSpecification {
  const style: StyleSpecification = {
    version: 8,
    name: 'Valley',
    sources: { [SOURCE]: { type: 'vector', url: vector } },
    layers: [...structuredClone(LAYERS), ...(labels ? labelLayers(SOURCE) : [])],
  };
  if (dem) {
    style.sources.dem = { type: 'raster-dem', url: dem };
    style.terrain = { source: 'dem' };
  }
  return style;
}
