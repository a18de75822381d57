import type { StyleLayer } from '@alpenglow/style';

export type Overlap = 'never' | 'always' | 'cooperative';

/** How one part of a layer's symbols, the text or the icon, stands and collides. */
export interface PartRules {
  followsLine: boolean;
  liesOnMap: boolean;
  /** With the line if it follows one, and otherwise with the map. */
  turns: boolean;
  keepsUpright: boolean;
  overlap: Overlap;
  blocksOthers: boolean;
  isOptional: boolean;
}

/** The layout that all symbols of a layer share in tiles of one zoom. */
export interface Rules {
  placement: 'point' | 'line' | 'line-center';
  text: PartRules;
  icon: PartRules;
  order: 'auto' | 'viewport-y' | 'source';
  hasSortKey: boolean;
  standsOnGround: boolean;
  /** Whether symbols shrink with distance. In MapLibre, stating an `icon-offset` stops that. */
  hasPerspective: boolean;
  isCallout: boolean;
}

export function rulesOf(layer: StyleLayer, zoom: number): Rules {
  const read = <T = string>(name: string): T => layer.value<T>(name, { zoom });
  const placement = read<Rules['placement']>('symbol-placement');
  const rulesOfPart = (part: string): PartRules => {
    const name = `${part}-rotation-alignment`;
    let rotation = layer.isPerFeature(name) ? 'auto' : read(name);
    if (rotation === 'auto') rotation = placement === 'point' ? 'viewport' : 'map';
    const pitch = read(`${part}-pitch-alignment`);
    const overlap = read<Overlap | undefined>(`${part}-overlap`);
    return {
      followsLine: placement !== 'point' && rotation !== 'viewport',
      liesOnMap: (pitch === 'auto' ? rotation : pitch) === 'map',
      turns: rotation === 'map',
      keepsUpright: read(`${part}-keep-upright`),
      overlap: overlap ?? (read(`${part}-allow-overlap`) ? 'always' : 'never'),
      blocksOthers: !read(`${part}-ignore-placement`),
      isOptional: read(`${part}-optional`),
    };
  };
  const [text, icon] = ['text', 'icon'].map(rulesOfPart);
  // As in MapLibre, an icon turns with its line only where text would.
  if (icon.followsLine) icon.turns = text.turns;
  const order = read<Rules['order']>('symbol-z-order');
  return {
    placement,
    text,
    icon,
    order,
    hasSortKey: order !== 'viewport-y' && layer.isPerFeature('symbol-sort-key'),
    standsOnGround: read('symbol-height-anchor') === 'ground',
    hasPerspective: layer.stated('icon-offset') === undefined,
    isCallout: placement === 'point' && read<number>('symbol-callout-height') > 0,
  };
}
