import type { Stage } from '../site/stage.ts';

const PERIODS = {
  '21 Dec': { date: '2027-12-21' },
  '21 Mar': { date: '2027-03-21' },
  '21 Jun': { date: '2027-06-21' },
  Winter: { from: '2027-12-01', to: '2028-02-29' },
};

export default async function sunHours({ map, ui }: Stage): Promise<void> {
  const layer = await map.addSunHours();

  const legend = ui.legend();
  ui.choice('Period', PERIODS, (period) => {
    const { stops } = layer.set(period);
    const marks = [stops[0], stops.at(-1)!].map(({ hours }) => `${hours} hours`);
    legend(
      stops.map(({ color }) => color),
      marks,
    );
  });
  ui.slider('Opacity', { min: 0, max: 1, value: 0.85 }, (opacity) => layer.set({ opacity }));

  const say = ui.note();
  layer.on('progress', ({ done, total }) => {
    say(
      done < total
        ? `Tracing the sun: ${Math.round((100 * done) / total)}%`
        : 'Point at the map to read it.',
    );
  });
  map.on('mousemove', ({ lngLat }) => {
    const hours = layer.hoursAt(lngLat);
    if (hours !== undefined) say(`${hours.toFixed(1)} hours of sun a day`);
  });
}
