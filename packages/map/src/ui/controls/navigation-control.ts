import Point from '@mapbox/point-geometry';
import { bearingChange } from '../../gestures/screen-points.ts';
import { listener, pointIn } from '../dom.ts';
import { Control } from './control.ts';

export interface NavigationControlOptions {
  showZoom?: boolean;
  showCompass?: boolean;
  /** The compass tilts with the map, and dragging or clicking it sets the pitch too. */
  visualizePitch?: boolean;
  visualizeRoll?: boolean;
}

const MINUS = 'M10 14.5h9';
const NEEDLE = ['m12 16.5 2.5 6 2.5-6', 'm12 13 2.5-6 2.5 6z'];
const MIDDLE = new Point(14.5, 14.5);
const CLICK_TOLERANCE = 3;

/** Zoom buttons, and a compass to click or drag. */
export class NavigationControl extends Control {
  readonly options: NavigationControlOptions;

  constructor(options?: NavigationControlOptions) {
    super();
    this.options = { showZoom: true, showCompass: true, visualizeRoll: true, ...options };
  }

  protected build(): void {
    if (this.options.showZoom) this.#addZoom();
    if (this.options.showCompass) this.#addCompass();
  }

  #addZoom(): void {
    const { map } = this;
    const zoomIn = this.addButton(
      'zoom-in',
      'NavigationControl.ZoomIn',
      [`${MINUS}M14.5 10v9`],
      (originalEvent) => map.zoomIn({}, { originalEvent }),
    );
    const zoomOut = this.addButton(
      'zoom-out',
      'NavigationControl.ZoomOut',
      [MINUS],
      (originalEvent) => map.zoomOut({}, { originalEvent }),
    );
    this.follow(['moveend', 'idle'], () => {
      zoomIn.disabled = map.getZoom() >= map.getMaxZoom();
      zoomOut.disabled = map.getZoom() <= map.getMinZoom(true);
    });
  }

  #addCompass(): void {
    const { map } = this;
    const { visualizePitch, visualizeRoll } = this.options;
    let last: Point | undefined;
    let isDragged = false;
    const button = this.addButton(
      'compass',
      'NavigationControl.ResetBearing',
      NEEDLE,
      (originalEvent) => {
        if (!isDragged)
          map[visualizePitch ? 'resetNorthPitch' : 'resetNorth']({}, { originalEvent });
      },
    );
    const on = listener();
    on(button, 'pointerdown', (event) => {
      last = pointIn(button, event);
      button.setPointerCapture(event.pointerId);
    });
    on(button, 'pointermove', (originalEvent) => {
      const point = pointIn(button, originalEvent);
      if (!last || !(isDragged ||= point.dist(last) >= CLICK_TOLERANCE)) return;
      // With pitch, up and down belong to it, and only sideways turns.
      const from = visualizePitch ? new Point(last.x, point.y) : last;
      const bearing = map.getBearing() + bearingChange(from.sub(MIDDLE), point.sub(MIDDLE));
      const pitch = map.getPitch() + (visualizePitch ? (last.y - point.y) / 2 : 0);
      map.jumpTo({ bearing, pitch }, { originalEvent });
      last = point;
    });
    on(button, 'lostpointercapture', () => {
      last = undefined;
      // The click that ends a drag comes after this.
      setTimeout(() => (isDragged = false));
    });
    const { style } = button.firstElementChild as HTMLElement;
    this.follow(['move'], () => {
      const roll = visualizeRoll ? map.getRoll() : 0;
      const pitch = visualizePitch ? Math.min(map.getPitch(), 65) : 0;
      style.transform = `scale(${1 + pitch / 150}) rotate(${-roll}deg) rotateX(${pitch}deg) rotate(${-map.getBearing()}deg)`;
    });
  }
}
