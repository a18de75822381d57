import type { LayerSpecification, StyleSpecification } from '@alpenglow/style';
import type { Decks } from './layers/bridge/decks.ts';

const LOADERS = {
  bridges: () => import('./layers/bridge/draw-bridges.ts'),
  composite: () => import('./ground/composite.ts'),
  custom: () => import('./layers/custom/draw-custom.ts'),
  gradient: () => import('./layers/vector/draw-gradient.ts'),
  heatmap: () => import('./layers/heatmap/draw-heatmap.ts'),
  occlusion: () => import('./layers/symbol/building-depths.ts'),
  overlay: () => import('./layers/raster/draw-overlay.ts'),
  raised: () => import('./layers/raised/draw-raised.ts'),
  relief: () => import('./layers/relief/draw-relief.ts'),
  screenOcclusion: () => import('./layers/extrusion/screen-occlusion.ts'),
  sky: () => import('./style-sky/style-sky.ts'),
};

type Name = keyof typeof LOADERS;

/** The code that few styles need. What a missing part would draw is left out of the frame. */
export const rareParts: { [Part in Name]?: Awaited<ReturnType<(typeof LOADERS)[Part]>> } = {};

/** Nothing until a style with bridges has loaded their code. */
export function createDecks(): Decks | undefined {
  return rareParts.bridges && new rareParts.bridges.Decks();
}

function partsOf({ type, paint = {}, layout = {} }: LayerSpecification): (Name | false)[] {
  return [
    (`${type}-layer-opacity` in paint || `${type}-layer-blend` in paint) && 'composite',
    'line-gradient' in paint && 'gradient',
    ('text-occlusion-opacity' in paint || 'icon-occlusion-opacity' in paint) && 'occlusion',
    'line-elevation-mode' in layout && 'bridges',
    'fill-extrusion-ambient-occlusion-screen-intensity' in paint && 'screenOcclusion',
    ('line-elevation-reference' in layout || 'line-z-offset' in layout) && 'raised',
    type === 'heatmap' && type,
    (type as string) === 'custom' && 'custom',
    (type === 'hillshade' || type === 'color-relief') && 'relief',
  ];
}

/** Loads the code that a style needs. Gives nothing when all of it is at hand. */
export function loadRareParts(style: StyleSpecification): Promise<unknown> | undefined {
  const names = new Set(style.layers.flatMap(partsOf));
  if (style.sky) names.add('sky');
  if (Object.values(style.sources).some((source) => 'coordinates' in source)) names.add('overlay');
  if (Object.values(style.sources).some((source) => 'heightMode' in source)) names.add('raised');
  const loads = [...names].flatMap((name) =>
    !name || rareParts[name]
      ? []
      : LOADERS[name]().then(
          (part) => Object.assign(rareParts, { [name]: part }),
          (cause: Error) => {
            throw new Error(`The ${name} code did not load: ${cause.message}`, { cause });
          },
        ),
  );
  return loads.length > 0 ? Promise.all(loads) : undefined;
}
