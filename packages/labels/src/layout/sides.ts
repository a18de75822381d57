import type { Scope, StyleLayer, VariableAnchorOffsetCollection } from '@alpenglow/style';
import type { Vec2 } from '../geometry/box.ts';
import { EM } from '../sprite.ts';

/** Which point of the text lies by the anchor, and how far from it, in a font of size `EM`. */
export interface Side {
  align: Vec2;
  offset: Vec2;
}

/** A gap above or below text is measured to its ink, which starts this far inside its line. */
const INK_INSET = 7;

/** From 0 to 1, across and down. */
export function alignOf(anchor: string): Vec2 {
  const share = (start: string, end: string): number =>
    anchor.includes(start) ? 0 : anchor.includes(end) ? 1 : 0.5;
  return [share('left', 'right'), share('top', 'bottom')];
}

/** `offsetFor` gets the signs of the way from the anchor to the text, and answers in ems. */
function sideOf(anchor: string, offsetFor: (x: number, y: number) => number[]): Side {
  const align = alignOf(anchor);
  const awayY = 1 - 2 * align[1];
  const [x, y] = offsetFor(1 - 2 * align[0], awayY);
  return { align, offset: [x * EM, y * EM - awayY * INK_INSET] };
}

function radialSide(anchor: string, radius: number): Side {
  const reach = Math.max(radius, 0);
  return sideOf(anchor, (x, y) => [x, y].map((sign) => (sign * reach) / (x * y ? Math.SQRT2 : 1)));
}

export function fixedSide(layer: StyleLayer, scope: Scope): Side {
  const anchor = layer.value<string>('text-anchor', scope);
  const radius = layer.value('text-radial-offset', scope);
  if (radius) return radialSide(anchor, radius);
  const [x, y] = layer.value<Vec2>('text-offset', scope);
  return { align: alignOf(anchor), offset: [x * EM, y * EM] };
}

/** The sides that text may take, best first, if it has a choice. */
export function variableSides(layer: StyleLayer, scope: Scope): Side[] | undefined {
  const name = 'text-variable-anchor-offset';
  const pairs = layer.stated(name) && layer.value<VariableAnchorOffsetCollection>(name, scope);
  if (pairs) {
    const { values } = pairs as VariableAnchorOffsetCollection;
    return values.flatMap((anchor, i) =>
      typeof anchor === 'string' ? sideOf(anchor, () => values[i + 1] as Vec2) : [],
    );
  }
  return layer.value<string[] | undefined>('text-variable-anchor', scope)?.map((anchor) => {
    if (layer.stated('text-radial-offset') !== undefined) {
      return radialSide(anchor, layer.value('text-radial-offset', scope));
    }
    const [gapX, gapY] = layer.value<Vec2>('text-offset', scope).map(Math.abs);
    return sideOf(anchor, (x, y) => [x * gapX, y * gapY]);
  });
}
