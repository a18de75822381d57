import type { StyleSpecification } from '@maplibre/maplibre-gl-style-spec';

export type GlobalState = Record<string, unknown>;

/** The defaults in a style's `state`. */
export function defaultState({ state = {} }: StyleSpecification): GlobalState {
  return Object.fromEntries(Object.entries(state).map(([key, entry]) => [key, entry.default]));
}

/** Some style JSON followed by the state that it reads, and so equal only while both are. */
export function withStateOf(json: string, state: GlobalState): string {
  if (!json.includes('"global-state"')) return json;
  const isRead = ([key]: [string, unknown]): boolean =>
    json.includes(`"global-state",${JSON.stringify(key)}`);
  return json + JSON.stringify(Object.entries(state).filter(isRead));
}
