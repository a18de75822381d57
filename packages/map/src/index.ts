export type {
  EnvironmentPatch,
  FogSpecification,
  LayerSpecification,
  LightsSpecification,
  ResolvedEnvironment,
  SourceSpecification,
  StyleSpecification,
} from '@alpenglow/style';
export { addProtocol, removeProtocol, type RequestParameters } from '@alpenglow/tiles';
export { default as Point } from '@mapbox/point-geometry';
export type { CustomLayerInterface } from '@alpenglow/renderer';
export type { Subscription } from './api/evented.ts';
export type { StyleImageInterface } from './api/image-api.ts';
export type { MapEventDetails } from './api/map-events.ts';
export type { MapOptions } from './api/map-options.ts';
export type { CameraOptions } from './camera/camera-options.ts';
export type { PointLike } from './camera/camera-state.ts';
export { LngLatBounds } from './geo/lng-lat-bounds.ts';
export { LngLat, type LngLatLike } from './geo/lng-lat.ts';
export { MercatorCoordinate } from './geo/mercator-coordinate.ts';
export { getRTLTextPluginStatus, setRTLTextPlugin } from './labels/rtl-plugin.ts';
export { Map } from './map.ts';
export { getWorkerUrl, setWorkerUrl } from './workers/script-urls.ts';
export { clearPrewarmedResources, prewarm } from './workers/worker-pool.ts';
