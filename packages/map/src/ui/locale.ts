/** The ids are MapLibre's, but for those of the sun control. */
export const DEFAULT_LOCALE = {
  'AttributionControl.ToggleAttribution': 'Toggle attribution',
  'CooperativeGesturesHandler.MacHelpText': 'Use ⌘ + scroll to zoom the map',
  'CooperativeGesturesHandler.MobileHelpText': 'Use two fingers to move the map',
  'CooperativeGesturesHandler.WindowsHelpText': 'Use Ctrl + scroll to zoom the map',
  'FullscreenControl.Enter': 'Enter fullscreen',
  'FullscreenControl.Exit': 'Exit fullscreen',
  'GeolocateControl.FindMyLocation': 'Find my location',
  'GeolocateControl.LocationNotAvailable': 'Location not available',
  'GlobeControl.Disable': 'Disable globe',
  'GlobeControl.Enable': 'Enable globe',
  'Map.Title': 'Map',
  'Marker.Title': 'Map marker',
  'NavigationControl.ResetBearing': 'Reset bearing to north',
  'NavigationControl.ZoomIn': 'Zoom in',
  'NavigationControl.ZoomOut': 'Zoom out',
  'Popup.Close': 'Close popup',
  'ScaleControl.Feet': 'ft',
  'ScaleControl.Kilometers': 'km',
  'ScaleControl.Meters': 'm',
  'ScaleControl.Miles': 'mi',
  'ScaleControl.NauticalMiles': 'nm',
  'SunControl.Date': 'Date',
  'SunControl.Play': 'Play the day',
  'SunControl.SolarTime': 'Local solar time',
  'SunControl.Sunrise': 'Sunrise',
  'SunControl.Sunset': 'Sunset',
  'SunControl.Time': 'Time',
  'TerrainControl.Disable': 'Disable terrain',
  'TerrainControl.Enable': 'Enable terrain',
};

export type StringId = keyof typeof DEFAULT_LOCALE;

export interface Localized {
  /** Plugins call it by this name. */
  _getUIString(id: StringId): string;
}

/** Names an element for screen readers, and a button for the mouse too. `setLocale` renames it. */
export function label(map: Localized, element: HTMLElement, id: StringId): void {
  element.dataset.stringId = id;
  element.ariaLabel = map._getUIString(id);
  if (element.matches('button,summary')) element.title = element.ariaLabel;
}
