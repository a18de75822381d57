import type { Stage } from '../site/stage.ts';

export default function mountainShadows({ map, ui }: Stage): void {
  /** Changes the season, and keeps the hour. */
  function goToMonth(month: number): void {
    const date = map.getEnvironment().sun!.date!;
    date.setUTCMonth(month - 1, 21);
    map.setEnvironment({ sun: { date } });
  }

  ui.buttons({
    December: () => goToMonth(12),
    March: () => goToMonth(3),
    June: () => goToMonth(6),
  });
  ui.slider('Shadow', { min: 0, max: 1, value: 1 }, (strength) => {
    map.setEnvironment({ shadows: { strength } });
  });
  ui.slider('Relief', { min: 0.5, max: 2, step: 0.1, value: 1, unit: '×' }, (exaggeration) => {
    map.setTerrain({ source: 'dem', exaggeration });
  });
}
