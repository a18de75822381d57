export type {
  EnvironmentPatch,
  FogSpecification,
  LayerInput,
  LayerSpecification,
  LightsSpecification,
  ResolvedEnvironment,
  SourceInput,
  SourceSpecification,
  StyleInput,
  StyleSpecification,
} from '@alpenglow/style';
export { addProtocol, removeProtocol, type RequestParameters } from '@alpenglow/tiles';
export { default as Point } from '@mapbox/point-geometry';
export type {
  CustomLayerInterface,
  CustomRenderMethod,
  CustomRenderMethodInput,
} from '@alpenglow/renderer';
export { Evented, type Subscription } from './api/evented.ts';
export type { StyleImageInterface } from './api/image-api.ts';
export type { MapEventDetails } from './api/map-events.ts';
export type { MapOptions } from './api/map-options.ts';
export { MapMouseEvent, MapTouchEvent, MapWheelEvent } from './api/pointer-events.ts';
export type { AnchoredCameraOptions, FitBoundsOptions } from './api/camera-api.ts';
export type { CameraOptions, PaddingLike, PointLike } from './camera/camera-options.ts';
export type { CameraForBoundsOptions } from './camera/fit.ts';
export type { AutoFlattenOptions } from './camera/flattening.ts';
export type { AnimationOptions, EaseToOptions, FlyToOptions } from './camera/travel.ts';
export type { FreeRoamOptions } from './gestures/free-roam.ts';
export { LngLatBounds, type LngLatBoundsLike } from './geo/lng-lat-bounds.ts';
export { LngLat, type LngLatLike } from './geo/lng-lat.ts';
export { MercatorCoordinate } from './geo/mercator-coordinate.ts';
export { getRTLTextPluginStatus, setRTLTextPlugin } from './labels/rtl-plugin.ts';
export { Map, Map as MapLibreMap } from './map.ts';
export { getVersion } from './api/wrapper-api.ts';
export type { LayerEventDetails } from './api/layer-event-api.ts';
export type { FrameStats, PassStats } from './debug/frame-meter.ts';
export {
  AttributionControl,
  type AttributionControlOptions,
} from './ui/controls/attribution-control.ts';
export type { ControlPosition, IControl } from './ui/controls/control.ts';
export {
  FullscreenControl,
  type FullscreenControlOptions,
} from './ui/controls/fullscreen-control.ts';
export { GeolocateControl, type GeolocateControlOptions } from './ui/controls/geolocate-control.ts';
export {
  NavigationControl,
  type NavigationControlOptions,
} from './ui/controls/navigation-control.ts';
export { ScaleControl, type ScaleControlOptions, type Unit } from './ui/controls/scale-control.ts';
export { SunControl, type SunControlOptions } from './ui/controls/sun-control.ts';
export { GlobeControl, TerrainControl } from './ui/controls/switch-controls.ts';
export { Hash } from './ui/hash.ts';
export { Marker, type Alignment, type MarkerOptions } from './ui/marker.ts';
export type { PositionAnchor } from './ui/pinned.ts';
export { Popup, type Offset, type PopupOptions } from './ui/popup.ts';
export { getWorkerUrl, setWorkerUrl } from './workers/script-urls.ts';
export {
  clearPrewarmedResources,
  getWorkerCount,
  prewarm,
  setWorkerCount,
} from './workers/worker-pool.ts';
export type { SkyObject, SkyObjectHit } from '@alpenglow/renderer';
export type { GeoJSONFeatureDiff, GeoJSONSourceDiff } from '@alpenglow/tiles';
export type {
  FeatureIdentifier,
  QueryRenderedFeaturesOptions,
  QuerySourceFeatureOptions,
} from './api/query-api.ts';
export type { GeoJSONFeature, MapGeoJSONFeature } from './query/found-feature.ts';
export { CanvasSource, type CanvasSourceSpecification } from './sources/canvas-source.ts';
export { DemSource as RasterDEMTileSource } from './sources/dem-source.ts';
export { GeoJSONSource } from './sources/geojson-source.ts';
export { ImageSource } from './sources/image-source.ts';
export { RasterSource as RasterTileSource } from './sources/raster-source.ts';
export { VectorTileSource } from './sources/vector-source.ts';
export { VideoSource } from './sources/video-source.ts';
export type { Period, Sunlight } from '@alpenglow/sunlight';
export type { SunPeriodsOptions, SunlightOptions } from './sunlight/questions.ts';
export type { SunHoursLayer } from './sunlight/sun-hours-layer.ts';
export type { SunHoursOptions } from './sunlight/sun-hours-options.ts';
