/** All its selectors weigh the same, so a later rule beats an earlier one. */
export const MAP_CSS: string = /* css */ `
.maplibregl-map { position: relative; overflow: hidden; font: 12px/20px system-ui, sans-serif;
  -webkit-tap-highlight-color: transparent }
.maplibregl-canvas { outline-offset: -2px }
.maplibregl-interactive { cursor: grab; user-select: none; -webkit-user-select: none }
.maplibregl-interactive:active { cursor: grabbing }
.maplibregl-crosshair .maplibregl-interactive { cursor: crosshair }
.maplibregl-touch-drag-pan { touch-action: pinch-zoom }
.maplibregl-touch-zoom-rotate { touch-action: pan-x pan-y }
.maplibregl-touch-zoom-rotate.maplibregl-touch-drag-pan { touch-action: none }
.maplibregl-cooperative-gestures { touch-action: pan-x pan-y }
.maplibregl-boxzoom, .maplibregl-marker, .maplibregl-popup { position: absolute; top: 0; left: 0 }
.maplibregl-boxzoom { border: 2px dotted #222; background: #fff8; pointer-events: none }
.maplibregl-cooperative-gesture-screen { position: absolute; inset: 0; z-index: 3; display: grid;
  place-content: center; padding: 1em; background: #0007; color: #fff; font-size: 1.4em;
  text-align: center; opacity: 0; transition: opacity 1s 1s; pointer-events: none }
.maplibregl-show { opacity: 1; transition: opacity 50ms }
.maplibregl-pseudo-fullscreen { position: fixed !important; inset: 0 !important; z-index: 99999;
  width: 100% !important; height: 100% !important }

.maplibregl-control-container > div { position: absolute; z-index: 2; display: grid;
  max-width: 100%; pointer-events: none }
.maplibregl-ctrl-top-left, .maplibregl-ctrl-top-right { top: 0 }
.maplibregl-ctrl-bottom-left, .maplibregl-ctrl-bottom-right { bottom: 0 }
.maplibregl-ctrl-top-left, .maplibregl-ctrl-bottom-left { left: 0; justify-items: left }
.maplibregl-ctrl-top-right, .maplibregl-ctrl-bottom-right { right: 0; justify-items: right }
.maplibregl-ctrl { position: relative; margin: 10px 10px 0; color: #222; pointer-events: auto }
.maplibregl-ctrl-bottom-left > *, .maplibregl-ctrl-bottom-right > * { margin: 0 10px 10px }
.maplibregl-ctrl-group { border-radius: 4px; background: #fff; box-shadow: 0 0 0 2px #0000001a }
.maplibregl-ctrl-group button, .maplibregl-ctrl-attrib-button, .maplibregl-popup-close-button {
  display: block; box-sizing: border-box; padding: 0; border: 0; background: none; color: inherit;
  cursor: pointer }
.maplibregl-ctrl-group button { width: 29px; height: 29px }
.maplibregl-ctrl-group button + button { border-top: 1px solid #ddd }
.maplibregl-ctrl-group button:hover, .maplibregl-popup-close-button:hover {
  background-color: #0000000d }
.maplibregl-ctrl-group button:disabled { color: #bbb; cursor: not-allowed }
.maplibregl-ctrl-group [aria-pressed=true] { color: #0b7fc2 }
.maplibregl-ctrl-group [class*=-error] { color: #d9412b }
.maplibregl-ctrl-icon, .maplibregl-ctrl-icon svg { display: block; width: 100%; height: 100% }
.maplibregl-ctrl-icon svg { fill: none; stroke: currentColor; stroke-width: 2;
  stroke-linecap: round; stroke-linejoin: round }
.maplibregl-ctrl-icon path + path { fill: currentColor }
.maplibregl-ctrl-geolocate-background path + path { display: none }
.maplibregl-ctrl-compass { overflow: hidden; touch-action: none }
.maplibregl-ctrl-scale { box-sizing: border-box; padding: 0 5px; border: 2px solid #333;
  border-top: 0; background: #fffb; font-size: 10px; white-space: nowrap }
.maplibregl-ctrl-attrib { margin: 0; padding: 0 5px; background: #fffb }
.maplibregl-ctrl-attrib a { color: inherit; text-decoration: none }
.maplibregl-ctrl-attrib a:hover { text-decoration: underline }
.maplibregl-ctrl-attrib-button, .maplibregl-attrib-empty { display: none }
.maplibregl-compact { box-sizing: border-box; min-height: 24px; margin: 10px;
  padding: 2px 24px 2px 0; border-radius: 12px; background: #fff }
.maplibregl-compact-show { padding: 2px 28px 2px 8px }
.maplibregl-compact summary { position: absolute; top: 0; right: 0; display: block; width: 24px;
  height: 24px }
.maplibregl-ctrl-attrib-button::-webkit-details-marker { display: none }

.maplibregl-marker { transition: opacity 0.2s; will-change: transform }
.maplibregl-marker > svg { display: block }
.maplibregl-marker-draggable { cursor: move; touch-action: none }
.maplibregl-user-location-dot { width: 15px; height: 15px; border: 2px solid #fff;
  border-radius: 50%; background: #1a8fe3; box-shadow: 0 0 3px #0006 }
.maplibregl-user-location-dot-stale { background: #aaa }
.maplibregl-user-location-accuracy-circle { border-radius: 50%; background: #1a8fe333 }
.maplibregl-popup { display: flex; align-items: center; pointer-events: none }
.maplibregl-popup[class*=anchor-top] { flex-direction: column }
.maplibregl-popup[class*=anchor-bottom] { flex-direction: column-reverse }
.maplibregl-popup-anchor-right { flex-direction: row-reverse }
.maplibregl-popup-anchor-top-left, .maplibregl-popup-anchor-bottom-left { align-items: start }
.maplibregl-popup-anchor-top-right, .maplibregl-popup-anchor-bottom-right { align-items: end }
.maplibregl-popup-tip { z-index: 1; border: 10px solid transparent }
.maplibregl-popup[class*=anchor-top] > .maplibregl-popup-tip {
  border-top: 0; border-bottom-color: #fff }
.maplibregl-popup[class*=anchor-bottom] > .maplibregl-popup-tip {
  border-bottom: 0; border-top-color: #fff }
.maplibregl-popup[class*=-left] > .maplibregl-popup-tip { border-left: 0 }
.maplibregl-popup[class*=-right] > .maplibregl-popup-tip { border-right: 0 }
.maplibregl-popup-anchor-left > .maplibregl-popup-tip { border-right-color: #fff }
.maplibregl-popup-anchor-right > .maplibregl-popup-tip { border-left-color: #fff }
.maplibregl-popup-content { position: relative; padding: 15px 10px; border-radius: 3px;
  background: #fff; color: #222; box-shadow: 0 1px 3px #0004; pointer-events: auto }
.maplibregl-popup-track-pointer * { pointer-events: none }
.maplibregl-popup-close-button { position: absolute; top: 0; right: 0; width: 20px; height: 20px }
@media (prefers-reduced-motion: no-preference) {
  .maplibregl-ctrl-geolocate-waiting svg { animation: alpenglow-spin 2s linear infinite }
}
@keyframes alpenglow-spin { to { rotate: 1turn } }
`;
