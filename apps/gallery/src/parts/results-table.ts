import { create } from '../site/dom.ts';
import type { Measurement } from './measure.ts';

const ROWS = [
  { key: 'frame', name: 'Frame, ms', digits: 1 },
  { key: 'script', name: 'Script, ms', digits: 1 },
  { key: 'draws', name: 'Draws', digits: 0 },
] as const;

export function resultsTable(ours: Measurement, theirs: Measurement): HTMLElement[] {
  const row = (tag: 'th' | 'td', name: string, cells: string[]): HTMLElement =>
    create('tr', {}, create('th', {}, name), ...cells.map((cell) => create(tag, {}, cell)));
  return [
    row('th', '', ['Alpenglow', 'MapLibre', 'Ratio']),
    ...ROWS.map(({ key, name, digits }) =>
      row('td', name, [
        ours[key].toFixed(digits),
        theirs[key].toFixed(digits),
        (ours[key] / theirs[key]).toFixed(2),
      ]),
    ),
  ];
}
