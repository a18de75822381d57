import type { TerrainSpecification } from '@alpenglow/style';
import { mark } from '../dom.ts';
import { label } from '../locale.ts';
import { Control } from './control.ts';

const GLOBE =
  'M14.5 7a7.5 7.5 0 0 0 0 15 7.5 7.5 0 0 0 0-15c-4.5 4-4.5 11 0 15 4.5-4 4.5-11 0-15M7 14.5h15';
const PEAKS = 'm5.5 21 6.5-12 4 7 2.5-3.5 5 8.5z';

/** A button that turns a part of the style on and off. */
abstract class SwitchControl extends Control {
  protected addSwitch(
    name: 'Globe' | 'Terrain',
    icon: string,
    isOn: () => boolean,
    turn: (on: boolean) => void,
  ): void {
    const className = name.toLowerCase();
    const show = (): void => {
      button.ariaPressed = String(isOn());
      mark(button, { [`ctrl-${className}`]: !isOn(), [`ctrl-${className}-enabled`]: isOn() });
      label(this.map, button, `${name}Control.${isOn() ? 'Disable' : 'Enable'}`);
    };
    const button = this.addButton(className, `${name}Control.Enable`, [icon], () => {
      turn(!isOn());
      show();
    });
    this.follow(['styledata'], show);
  }
}

export class GlobeControl extends SwitchControl {
  protected build(): void {
    const { map } = this;
    const isOn = (): boolean => (map.getProjection()?.type ?? 'mercator') !== 'mercator';
    this.addSwitch('Globe', GLOBE, isOn, (on) =>
      map.setProjection({ type: on ? 'globe' : 'mercator' }),
    );
  }
}

export class TerrainControl extends SwitchControl {
  readonly options: TerrainSpecification;

  constructor(options: TerrainSpecification) {
    super();
    this.options = options;
  }

  protected build(): void {
    const { map } = this;
    const { source, exaggeration = 1 } = this.options;
    const isOn = (): boolean => Boolean(map.getTerrain());
    this.addSwitch('Terrain', PEAKS, isOn, (on) =>
      map.setTerrain(on ? { source, exaggeration } : null),
    );
  }
}
