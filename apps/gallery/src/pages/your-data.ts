import type { GeoJSONSource, LayerSpecification } from '@alpenglow/map';
import { addEarth } from '../parts/earth.ts';
import type { Stage } from '../site/stage.ts';

const source = 'yours';
const COLOR = '#f0452c';
const LAYERS: LayerSpecification[] = [
  {
    id: 'your-areas',
    source,
    type: 'fill',
    filter: ['==', '$type', 'Polygon'],
    paint: { 'fill-color': COLOR, 'fill-opacity': 0.3 },
  },
  {
    id: 'your-lines',
    source,
    type: 'line',
    layout: { 'line-join': 'round' },
    paint: { 'line-color': COLOR, 'line-width': 3 },
  },
  {
    id: 'your-points',
    source,
    type: 'circle',
    filter: ['==', '$type', 'Point'],
    paint: { 'circle-color': COLOR, 'circle-stroke-color': '#fff', 'circle-stroke-width': 1.5 },
  },
];

export default async function yourData({ map, ui }: Stage): Promise<void> {
  await addEarth(map);
  map.addSource(source, { type: 'geojson', data: { type: 'FeatureCollection', features: [] } });
  for (const layer of LAYERS) map.addLayer(layer);

  ui.url('Style URL', 'https://tiles.openfreemap.org/styles/bright', (url) => {
    if (!url) return;
    map.setStyle(url, {
      // The file's layers go on top of the new style.
      transformStyle: (last, next) => ({
        ...next,
        sources: { ...next.sources, [source]: last!.sources[source] },
        layers: [...next.layers, ...LAYERS],
      }),
    });
  });

  ui.file('Drop a GeoJSON file, or choose one', '.geojson,.json', async (file) => {
    const data = await new Response(file).json().catch(() => undefined);
    if (!data?.type) throw new Error(`${file.name} is not GeoJSON.`);
    const yours = map.getSource(source) as GeoJSONSource;
    await yours.setData(data);
    const bounds = await yours.getBounds();
    if (bounds.isEmpty()) throw new Error(`${file.name} has nothing to draw.`);
    map.fitBounds(bounds, { padding: 80, maxZoom: 16, pitch: 0, maxDuration: 3000 });
  });
}
