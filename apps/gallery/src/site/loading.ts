import type { Map } from '@alpenglow/map';
import { byId } from './dom.ts';

/** Shows the indicator with this text, or hides it. */
export function showLoading(text: string | false): void {
  byId('loading').hidden = !text;
  if (text) byId('loading').textContent = text;
}

/** Shows the indicator whenever the map waits for data, unless `isBusy` has taken it over. */
export function followLoading(map: Map, isBusy: () => boolean): void {
  const update = (isLoading: boolean): void => {
    if (!isBusy() && byId('loading').hidden === isLoading) showLoading(isLoading && 'Loading');
  };
  // An animated shader never lets the map go idle.
  map.on('render', () => update(!map.isStyleLoaded()));
  map.on('idle', () => update(false));
}
