import type { GestureHooks } from '../gestures/attach-gestures.ts';
import type { CameraApi } from './camera-api.ts';

/** Turns gestures into a map's move events. Overlapping gestures are one move. */
export function gestureEvents(map: CameraApi): GestureHooks {
  let active = 0;
  return {
    onStart(kind, originalEvent) {
      if (active++ === 0) map.fire('movestart', { originalEvent });
      map.fire(`${kind}start`, { originalEvent });
    },
    onChange(kind, originalEvent) {
      map.triggerRepaint();
      map.fire('move', { originalEvent }).fire(kind, { originalEvent });
    },
    onEnd(kind, originalEvent) {
      map.triggerRepaint();
      map.fire(`${kind}end`, { originalEvent });
      if (--active === 0) map.fire('moveend', { originalEvent });
    },
  };
}
