import { DAY_CYCLES, dayCycleLight, groundRadiance } from '@alpenglow/lighting';
import type { Stage } from '../site/stage.ts';

export default function dayCycle({ map, ui }: Stage): void {
  const night = {
    sunAltitude: -10,
    ambientColor: '#7f8cff',
    ambientIntensity: 0.14,
    sunIntensity: 0,
  };
  const dawn = {
    sunAltitude: 4,
    ambientColor: '#b4b4f5',
    ambientIntensity: 0.62,
    sunColor: '#ffab80',
    sunIntensity: 2.2,
  };
  const noon = {
    sunAltitude: 40,
    ambientColor: '#dfe9ff',
    ambientIntensity: 0.4,
    sunColor: '#fff4e0',
    sunIntensity: 1,
  };
  const custom = { stops: [night, dawn, noon] };
  const curves = { Custom: custom, Natural: 'natural', Standard: 'standard' } as const;
  let curve: (typeof curves)[keyof typeof curves];

  const legend = ui.legend();
  function update(): void {
    map.setEnvironment({ light: { dayCycle: curve } });

    // What the curve does to white ground, by the sun's height.
    const inForce = map.getEnvironment().light!.dayCycle;
    const cycle = typeof inForce === 'string' ? DAY_CYCLES[inForce] : inForce;
    if (!cycle) return;
    const colors = Array.from({ length: 21 }, (_, step) => {
      const altitude = 3 * step - 15;
      const rgb = groundRadiance(dayCycleLight(cycle, altitude), altitude);
      return `color(srgb ${rgb.join(' ')})`;
    });
    legend(colors, ['Sun at −15°', '15°', '45° high']);
  }

  ui.choice('Curve', curves, (chosen) => {
    curve = chosen;
    update();
  });
  for (const [label, stop, key] of [
    ['Custom night', night, 'ambientColor'],
    ['Custom shade at dawn', dawn, 'ambientColor'],
    ['Custom sun at dawn', dawn, 'sunColor'],
  ] as const) {
    ui.color(label, (stop as typeof dawn)[key], (color) => {
      Object.assign(stop, { [key]: color });
      update();
    });
  }
}
