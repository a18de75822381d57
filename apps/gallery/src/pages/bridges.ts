import type { Stage } from '../site/stage.ts';

export default function bridges({ map, ui }: Stage): void {
  const layers = map
    .getStyle()!
    .layers.filter(({ id, type }) => type === 'line' && id.startsWith('bridge'));

  // MapLibre drapes every line, so that a viaduct dives into its ravine.
  ui.choice('Bridges', { Spanning: 'span', Draped: 'drape' }, (mode) => {
    for (const { id } of layers) map.setLayoutProperty(id, 'line-elevation-mode', mode);
  });
}
