// The cases, which run in the page. Each gives milliseconds by name.
import type { GeoJSONSource, LayerSpecification, StyleSpecification } from '@alpenglow/map';
import type { FeatureCollection } from 'geojson';
import { collection, point, points, randomFrom, track } from './data.ts';
import { fetchJson, median, settle, withoutTransitions, type Case, type Map, type Stage } from './stage.ts';
import { VIEW_CASES } from './view-cases.ts';

const RUNS = 3;
const HOVERED = ['boolean', ['feature-state', 'hover'], false];

const DOTS = [{ type: 'circle', paint: { 'circle-radius': 2, 'circle-color': ['step', ['get', 'value'], '#26a', 50, '#d52'] } }];
const CLUSTERS = [{ type: 'circle', paint: { 'circle-radius': ['step', ['coalesce', ['get', 'point_count'], 1], 4, 2, 12, 500, 20] } }];
const AREAS = [
  { type: 'fill', paint: { 'fill-color': ['case', HOVERED, '#d52', '#9bd'] } },
  { type: 'line', paint: { 'line-color': '#345' } },
];
const ROUTE = [{ type: 'line', paint: { 'line-width': 3 } }];

/** A map of the United States with one empty GeoJSON source. */
async function openData(stage: Stage, layers: object[], options = {}): Promise<[Map, GeoJSONSource]> {
  const style: StyleSpecification = {
    version: 8,
    sources: { data: { type: 'geojson', data: collection([]), ...options } },
    layers: layers.map((layer, i) => ({ id: `data-${i}`, source: 'data', ...layer }) as LayerSpecification),
  };
  const map = await stage.open(style, { center: [-97, 38], zoom: 3.5 });
  return [map, map.getSource<GeoJSONSource>('data')!];
}

/** Each run starts from an empty source, as a first load does. */
async function timeSetData(map: Map, source: GeoJSONSource, data: FeatureCollection): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    void source.setData(collection([]));
    await settle(map);
    times.push(await median(1, () => (void source.setData(data), settle(map))));
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

/** The mean over many points, first queries of each tile included; then the whole screen. */
async function timeQueries(map: Map): Promise<Record<string, number>> {
  const random = randomFrom(7);
  const atPoints = await median(1, () => {
    for (let i = 0; i < 500; i++) map.queryRenderedFeatures([1024 * random(), 640 * random()]);
  });
  return {
    'query a point': atPoints / 500,
    'query the screen': await median(RUNS, () => map.queryRenderedFeatures()),
  };
}

const pointsCase = (count: number): Case => async (stage) => {
  const [map, source] = await openData(stage, DOTS);
  const setData = await timeSetData(map, source, points(count));
  const updateData = await median(5, (run) => {
    void source.updateData({ update: [{ id: 5, newGeometry: point(5, [-110 + run, 42]).geometry }] });
    return settle(map);
  });
  return { setData, updateData, ...(await timeQueries(map)) };
};

const clustersCase = (count: number): Case => async (stage) => {
  const [map, source] = await openData(stage, CLUSTERS, { cluster: true });
  return { setData: await timeSetData(map, source, points(count)) };
};

const lineCase = (vertices: number): Case => async (stage) => {
  const [map, source] = await openData(stage, ROUTE);
  return { setData: await timeSetData(map, source, track(vertices)) };
};

const styleOf = async (name: string): Promise<StyleSpecification> =>
  withoutTransitions(await fetchJson(`styles/${name}.json?dataset=city`));
const BOSTON = { center: [-71.06, 42.358] as [number, number], zoom: 13.5 };

export const CASES: Record<string, Case> = {
  ...VIEW_CASES,
  'points-20k': pointsCase(20_000),
  'points-200k': pointsCase(200_000),
  'clusters-20k': clustersCase(20_000),
  'clusters-200k': clustersCase(200_000),
  'line-10k': lineCase(10_000),
  'line-100k': lineCase(100_000),

  async counties(stage) {
    const [map, source] = await openData(stage, AREAS, { generateId: true });
    const setData = await timeSetData(map, source, await fetchJson('geojson/us-counties.geojson'));
    const setFeatureState = await median(9, (run) => {
      map.removeFeatureState({ source: 'data', id: 1000 + run }, 'hover');
      map.setFeatureState({ source: 'data', id: 1001 + run }, { hover: true });
      return settle(map);
    });
    return { setData, setFeatureState, ...(await timeQueries(map)) };
  },

  async 'moving-point'(stage) {
    const [map, source] = await openData(stage, DOTS);
    const setData = await median(31, (run) => {
      void source.setData(point(1, [-110 + run, 40]));
      return settle(map);
    });
    return { setData };
  },

  async city(stage) {
    const map = await stage.open(await styleOf('liberty'), BOSTON);
    const queries = await timeQueries(map);
    const setPaintProperty = await median(5, (run) =>
      settle(map.setPaintProperty('water', 'fill-color', `hsl(${60 * run}, 50%, 70%)`)),
    );
    const setFilter = await median(RUNS, (run) =>
      settle(map.setFilter('water', ['!=', ['get', 'class'], ['river', 'lake', 'ocean'][run]])),
    );
    const styles = await Promise.all(['bright', 'positron', 'liberty'].map(styleOf));
    const setStyle = await median(RUNS, (run) => settle(map.setStyle(styles[run])));
    return { setPaintProperty, setFilter, setStyle, ...queries };
  },
};
