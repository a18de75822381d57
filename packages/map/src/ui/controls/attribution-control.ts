import { creditNodes } from '../credit.ts';
import { create, mark } from '../dom.ts';
import { label } from '../locale.ts';
import { Control, drawIcon, type ControlPosition } from './control.ts';

export interface AttributionControlOptions {
  /** Whether it folds away once the map is dragged. By default it does on a narrow map. */
  compact?: boolean;
  customAttribution?: string | string[];
}

/** In CSS pixels. */
const NARROW = 640;
const INFO = 'M14.5 5a9.5 9.5 0 1 0 .01 0M14.5 10v.01m0 4V19';

/** The credits of the sources in use. */
export class AttributionControl extends Control {
  readonly options: AttributionControlOptions;

  constructor(options: AttributionControlOptions = {}) {
    super();
    this.options = options;
  }

  getDefaultPosition(): ControlPosition {
    return 'bottom-right';
  }

  protected override createContainer(): HTMLElement {
    return create('details', 'ctrl ctrl-attrib');
  }

  protected build(): void {
    const { map } = this;
    const details = this._container as HTMLDetailsElement;
    const summary = create('summary', 'ctrl-attrib-button', details);
    const inner = create('div', 'ctrl-attrib-inner', details);
    label(map, summary, 'AttributionControl.ToggleAttribution');
    drawIcon(create('span', 'ctrl-icon', summary), [INFO]);
    let isCompact: boolean | undefined;
    const show = (isOpen: boolean): void => {
      details.open = isOpen;
      mark(details, { compact: isCompact, 'compact-show': isCompact && isOpen });
    };
    details.addEventListener('toggle', () => show(details.open));
    this.watch('dragstart', () => show(!isCompact));
    this.follow(['resize'], () => {
      const wasCompact = isCompact;
      isCompact = this.options.compact ?? parseFloat(map.getCanvas().style.width) <= NARROW;
      if (isCompact !== wasCompact) show(true);
    });

    let shown: string | undefined;
    this.follow(['render'], () => {
      const all = [this.options.customAttribution ?? [], map.getAttributions()].flat();
      if (shown === (shown = all.join())) return;
      const credits = [...new Set(all.map((credit) => credit.trim()))].filter(
        (credit, _, others) =>
          credit && !others.some((other) => other !== credit && other.includes(credit)),
      );
      inner.replaceChildren(
        ...credits.flatMap((credit) => [' | ', ...creditNodes(credit)]).slice(1),
      );
      mark(details, { 'attrib-empty': credits.length === 0 });
    });
  }
}
