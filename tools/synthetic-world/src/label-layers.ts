import type {
  ExpressionSpecification,
  SymbolLayerSpecification,
} from '@maplibre/maplibre-gl-style-spec';

type Layout = SymbolLayerSpecification['layout'];

/** With no `glyphs` in the style, the browser's own fonts draw these. */
const fontOf = (face: string): string[] => [`Noto Sans ${face}`, 'Helvetica Neue', 'Arial'];
const NAME: ExpressionSpecification = ['get', 'name'];
const [INK, WATER_INK] = ['#33302b', '#1f5a80'];

/** The names of an OpenMapTiles source, least important first. */
export function labelLayers(source: string): SymbolLayerSpecification[] {
  const label = (
    id: string,
    layer: string,
    ink: string,
    layout: Layout,
  ): SymbolLayerSpecification => ({
    id,
    type: 'symbol',
    source,
    'source-layer': layer,
    filter: ['has', 'name'],
    layout: { 'text-field': NAME, 'text-font': fontOf('Regular'), 'text-size': 12, ...layout },
    paint: {
      'text-color': ink,
      'text-halo-color': 'rgba(255, 252, 244, 0.9)',
      'text-halo-width': 1.2,
      'text-halo-blur': 0.6,
    },
  });
  const alongLine: Layout = { 'symbol-placement': 'line', 'symbol-spacing': 400 };
  const water: Layout = { 'text-font': fontOf('Italic'), 'text-letter-spacing': 0.08 };
  const places = (id: string, classes: string[], layout: Layout): SymbolLayerSpecification => ({
    ...label(id, 'place', INK, { 'text-padding': 8, ...layout }),
    filter: ['match', ['get', 'class'], classes, true, false],
    maxzoom: 16,
  });
  return [
    { ...label('street-name', 'transportation_name', '#57524a', alongLine), minzoom: 15.5 },
    { ...label('stream-name', 'waterway', WATER_INK, { ...alongLine, ...water }), minzoom: 15 },
    label('lake-name', 'water_name', WATER_INK, { ...water, 'text-size': 14 }),
    places('village-name', ['village'], { 'text-size': 13 }),
    {
      ...label('peak-name', 'mountain_peak', INK, {
        'text-field': [
          'format',
          NAME,
          {},
          ['concat', '\n', ['get', 'ele'], ' m'],
          { 'font-scale': 0.85 },
        ],
        'text-size': 14,
        'text-padding': 6,
        'symbol-callout-height': 12,
        'symbol-callout-rows': 1,
      } as Layout),
      minzoom: 10.5,
    },
    places('town-name', ['town', 'city'], { 'text-font': fontOf('Bold'), 'text-size': 17 }),
  ];
}
