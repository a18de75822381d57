import type { Map } from '@alpenglow/map';
import { ScatterplotLayer } from '@deck.gl/layers';
import { MapLibreOverlay } from '@deck.gl/maplibre';

/** A red dot of 12 px radius. It lists the names of the dots that are clicked. */
export function start(
  map: Map,
  { position, interleaved }: { position: [number, number]; interleaved: boolean },
) {
  const clicked: string[] = [];
  const dots = new ScatterplotLayer({
    data: [{ position, name: 'Hut' }],
    getFillColor: [255, 0, 0],
    radiusMinPixels: 12,
    billboard: true,
    pickable: true,
    onClick: ({ object }) => void clicked.push(object.name),
  });
  map.addControl(new MapLibreOverlay({ interleaved, layers: [dots] }) as never);
  return clicked;
}
