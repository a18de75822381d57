import { RADIANS_PER_DEGREE, type Camera } from '@alpenglow/projection';
import type { Color, Scope, StyleLayer } from '@alpenglow/style';
import type { Vec2 } from '../geometry/box.ts';

export type PartName = 'text' | 'icon';

/** Two colours, and then four numbers. */
export const PAINT_FLOATS = 12;

const namesOf = (part: PartName): string[] =>
  ['color', 'halo-color', 'size', 'opacity', 'halo-width', 'halo-blur'].map(
    (name) => `${part}-${name}`,
  );

/** The properties that a feature may have its own values of, in the order that they are stored. */
export const PAINT: Record<PartName, string[]> = { text: namesOf('text'), icon: namesOf('icon') };

/** The values that vary by feature if `scope` has one, and otherwise those that do not. */
export function paintValues(layer: StyleLayer, part: PartName, scope: Scope): number[] {
  const values: number[] = [];
  for (const [i, name] of PAINT[part].entries()) {
    const isWanted = layer.isPerFeature(name) === Boolean(scope.feature);
    const value = isWanted ? layer.value<Color | number>(name, scope) : 0;
    if (i >= 2) values.push(value as number);
    else if (typeof value === 'number') values.push(0, 0, 0, 0);
    else values.push(value.r, value.g, value.b, value.a);
  }
  return values;
}

/** A part's `*-translate`, in pixels east and south. */
export function translationOf(layer: StyleLayer, part: PartName, camera: Camera): Vec2 {
  const name = `${part}-translate`;
  if (!layer.stated(name)) return [0, 0];
  const [x, y] = layer.value<Vec2>(name, camera);
  const followsScreen = layer.value<string>(`${name}-anchor`, camera) === 'viewport';
  const angle = followsScreen ? camera.bearing * RADIANS_PER_DEGREE : 0;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}
