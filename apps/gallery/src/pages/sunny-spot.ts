import { type LngLatLike, Marker } from '@alpenglow/map';
import { YearChart } from '../parts/year-chart.ts';
import { recall, remember } from '../site/address.ts';
import { attempt } from '../site/controls.ts';
import type { Stage } from '../site/stage.ts';

export default function sunnySpot({ map, ui }: Stage): void {
  const shared = recall('spot')?.split(',').map(Number) as LngLatLike | undefined;
  const pin = new Marker({ draggable: true, color: '#f2683c' });
  pin.setLngLat(shared ?? map.getCenter()).addTo(map);
  const say = ui.note();
  let height = 0;

  async function askNow(): Promise<void> {
    const { sunlit, blockedBy } = await map.querySunlight(pin.getLngLat(), { height });
    const reasons = {
      night: 'It is night',
      terrain: 'A mountain hides the sun',
      building: 'A building hides the sun',
    };
    say(sunlit ? 'In the sun now' : `${reasons[blockedBy!]} now`);
  }

  const chart = new YearChart((from, to) =>
    map.querySunPeriods(pin.getLngLat(), { from, to, height }),
  );
  ui.add(chart.element);
  const ask = () => attempt(() => Promise.all([askNow(), chart.fill(pin.getLngLat().lng)]));

  function moveTo(place: LngLatLike): void {
    remember(
      'spot',
      pin
        .setLngLat(place)
        .getLngLat()
        .toArray()
        .map((degrees) => degrees.toFixed(6))
        .join(),
    );
    void ask();
  }
  pin.on('dragend', () => moveTo(pin.getLngLat()));
  map.on('click', ({ lngLat }) => moveTo(lngLat));
  map.on('environment', () => attempt(askNow));
  ui.slider('Height', { min: 0, max: 60, step: 1, value: 2, unit: ' m' }, (metres) => {
    pin.setAltitude((height = metres));
    return ask();
  });
}
