import type { Map } from '@alpenglow/map';
import * as maplibre from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import { create } from '../site/dom.ts';
import { showError } from '../site/messages.ts';
import { WORLD_SCHEME, worldProtocol } from '../world/protocol.ts';

maplibre.setWorkerUrl(workerUrl);
maplibre.addProtocol(WORLD_SCHEME, worldProtocol);

/** A MapLibre map beside ours, with its style, size and canvas settings, for as long as ours lasts. */
export function openMapLibre(ours: Map): maplibre.Map {
  const container = create('div', { id: 'peer' });
  container.dataset.name = `MapLibre GL JS ${maplibre.getVersion()}`;
  ours.getContainer().after(container);
  const { antialias } = ours.getCanvas().getContext('webgl2')!.getContextAttributes()!;
  const peer = new maplibre.Map({
    container,
    style: ours.getStyle() as maplibre.StyleSpecification,
    maxPitch: ours.getMaxPitch(),
    pixelRatio: ours.getPixelRatio(),
    canvasContextAttributes: { antialias },
    // Our half shows the credits, and leads the camera.
    attributionControl: false,
    interactive: false,
  });
  peer.on('error', ({ error }) => showError(error));
  ours.on('move', (event) => {
    if (!event.originalEvent) return;
    const [center, zoom] = [ours.getCenter().toArray(), ours.getZoom()];
    peer.jumpTo({ center, zoom, bearing: ours.getBearing(), pitch: ours.getPitch() });
  });
  ours.on('remove', () => {
    peer.remove();
    container.remove();
  });
  return peer;
}
