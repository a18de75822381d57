export const SUN_CSS: string = /* css */ `
.alpenglow-sun { --night: #0d1330; --dusk: #323a7c; --twilight: #a1609a; --golden: #ffab6b;
  --day: #a8d4f5; --thumb: 22px; box-sizing: border-box; display: grid; gap: 0 10px;
  grid-template-columns: auto auto 1fr auto; align-items: center; width: 380px;
  max-width: calc(100vw - 20px); padding: 10px 12px 6px; border-radius: 14px; background: #111628e6;
  color: #f5f6fa; color-scheme: dark; font: 13px/1.25 system-ui, sans-serif }
.alpenglow-sun button, .alpenglow-sun input { box-sizing: border-box; height: 32px; margin: 0;
  padding: 0; border: 0; border-radius: 8px; color: inherit; font: inherit; cursor: pointer }
.alpenglow-sun :focus-visible { outline: 2px solid #ffbf94; outline-offset: 1px }
.alpenglow-sun-play { display: grid; place-content: center; width: 32px; background: #ffbf94 }
.alpenglow-sun .alpenglow-sun-play { border-radius: 50% }
.alpenglow-sun-play::before { content: ''; width: 12px; height: 12px; background: #11162a;
  clip-path: polygon(15% 0, 100% 50%, 15% 100%) }
.alpenglow-sun-play[aria-pressed=true]::before { clip-path: none;
  background: linear-gradient(to right, #11162a 34%, transparent 0 66%, #11162a 0) }
.alpenglow-sun-clock { font-size: 20px; font-weight: 600; font-variant-numeric: tabular-nums }
.alpenglow-sun-caption, .alpenglow-sun-marks { color: #c0c6d6; font-size: 11px }
.alpenglow-sun-caption { overflow: hidden; white-space: pre; text-overflow: ellipsis }
.alpenglow-sun-date { padding: 0 6px; background: #ffffff1c }
.alpenglow-sun-time { grid-column: 1 / -1; width: 100%; appearance: none;
  background: var(--track) center / calc(100% - var(--thumb)) 10px no-repeat }
.alpenglow-sun-time::-webkit-slider-thumb { width: var(--thumb); height: var(--thumb);
  appearance: none; border: 3px solid #11162a; border-radius: 50%; background: #fff3d6 }
.alpenglow-sun-time::-moz-range-thumb { box-sizing: border-box; width: var(--thumb);
  height: var(--thumb); border: 3px solid #11162a; border-radius: 50%; background: #fff3d6 }
.alpenglow-sun-marks { position: relative; grid-column: 1 / -1; height: 14px;
  margin: -4px calc(var(--thumb) / 2) 0; pointer-events: none }
.alpenglow-sun-marks span { position: absolute; translate: -50%; white-space: nowrap }
.alpenglow-sun-marks span::before { content: ''; position: absolute; bottom: 100%; left: 50%;
  height: 6px; border-left: 1px solid }
`;
