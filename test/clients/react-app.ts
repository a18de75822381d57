import { createElement as h, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import * as ui from 'react-map-gl/maplibre';

/** A map whose view React holds, with a layer that opens a popup. `zoomTo` sets that view. */
export function start(
  container: HTMLElement,
  { mapStyle, data, longitude, latitude }: Record<string, never>,
) {
  const app = {
    errors: [] as string[],
    zoomTo: (() => {}) as (zoom: number) => void,
    map: undefined as unknown,
  };
  function App() {
    const [view, setView] = useState({ longitude, latitude, zoom: 14 });
    const [clicked, setClicked] = useState();
    app.zoomTo = (zoom) => setView({ ...view, zoom });
    const props = {
      ...view,
      mapLib: alpenglow,
      mapStyle,
      interactiveLayerIds: ['park'],
      reduceMotion: true,
      canvasContextAttributes: { preserveDrawingBuffer: true },
      onMove: ({ viewState }) => setView(viewState),
      onClick: ({ features }) => setClicked(features[0]?.properties.name),
      onError: ({ error }) => app.errors.push(error.message),
      onLoad: ({ target }) => (app.map = target),
    };
    const paint = { 'fill-color': clicked ? '#00f' : '#0f0' };
    return h(
      ui.Map,
      props,
      h(
        ui.Source,
        { id: 'park', type: 'geojson', data },
        h(ui.Layer, { id: 'park', type: 'fill', paint }),
      ),
      h(
        ui.Marker,
        { longitude, latitude },
        h('div', { id: 'dot', style: { width: 4, height: 4 } }),
      ),
      clicked && h(ui.Popup, { longitude, latitude, anchor: 'bottom', offset: 40 }, clicked),
      ...[ui.NavigationControl, ui.ScaleControl, ui.FullscreenControl, ui.GeolocateControl].map(
        (control) => h(control),
      ),
    );
  }
  const root = createRoot(container);
  root.render(h(StrictMode, null, h(App)));
  return Object.assign(app, { stop: () => root.unmount() });
}
