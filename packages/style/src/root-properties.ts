import type { ProjectionDefinition, StyleSpecification } from '@maplibre/maplibre-gl-style-spec';
import type { GlobalState } from './global-state.ts';
import { Properties } from './properties.ts';
import { REFERENCE } from './reference.ts';

/** The zooms over which `globe` unrolls into the plane, as in MapLibre. */
const GLOBE_FLATTENS = [11, 12];

export function rootProperties(
  style: Partial<StyleSpecification>,
  key: 'light' | 'projection' | 'sky',
  state: GlobalState,
): Properties {
  return new Properties({ path: key, stated: style[key], reference: REFERENCE[key], state });
}

/** 0 where a style's `projection` is the plane, 1 where it is the sphere, and between the two. */
export function curvatureAt(projection: Properties, zoom: number): number {
  const curvatureOf = (name: string): number => {
    if (name !== 'globe') return name === 'vertical-perspective' ? 1 : 0;
    const [round, flat] = GLOBE_FLATTENS;
    return Math.min(Math.max((flat - zoom) / (flat - round), 0), 1);
  };
  const type = projection.value<ProjectionDefinition | string>('type', { zoom });
  if (typeof type === 'string') return curvatureOf(type);
  return curvatureOf(type.from) + (curvatureOf(type.to) - curvatureOf(type.from)) * type.transition;
}
