// The types of what `reference.ts` adds, so that an app can state it without a cast.
import type {
  DataDrivenPropertyValueSpecification as ByFeature,
  LayerSpecification,
  PropertyValueSpecification as ByZoom,
  RasterDEMSourceSpecification,
  SourceSpecification,
} from '@maplibre/maplibre-gl-style-spec';
import type { ContourOptions } from './contours.ts';
import type { StyleSpecification } from './environment/root-reference.ts';

type Numbers<Name extends string> = Partial<Record<Name, ByZoom<number>>>;
type SymbolPart = 'icon' | 'text';
type Occlusion = 'ground-attenuation' | 'screen-intensity' | 'screen-radius';
type ExtrusionSize = 'edge-radius' | 'vertical-scale' | 'cutoff-fade-range' | 'grow-duration';

type AddedPaint = Numbers<
  | `${Exclude<LayerSpecification['type'], 'symbol'> | SymbolPart}-emissive-strength`
  | `${SymbolPart}-occlusion-opacity`
  | `fill-extrusion-${ExtrusionSize | `ambient-occlusion-${Occlusion}`}`
> &
  Partial<Record<`fill-extrusion-${'cast-shadows' | 'rounded-roof'}`, boolean>>;

type AddedLayout = Numbers<'symbol-callout-height' | 'fill-extrusion-edge-radius'> & {
  'symbol-callout-rows'?: number;
  'line-end-arrow'?: ByFeature<'none' | 'start' | 'end' | 'both'>;
  'line-arrow-width'?: number;
  'line-arrow-length'?: number;
  'line-elevation-mode'?: 'drape' | 'span' | 'underground';
  'line-elevation-reference'?: 'none' | 'ground' | 'sea';
  'line-z-offset'?: ByFeature<number>;
};

type WithAdditions<Layer> = Layer extends LayerSpecification
  ? Omit<Layer, 'paint' | 'layout'> & {
      paint?: NonNullable<Layer['paint']> & AddedPaint;
      layout?: NonNullable<Layer['layout']> & AddedLayout;
    }
  : never;

export type LayerInput = WithAdditions<LayerSpecification>;

export type SourceInput =
  | SourceSpecification
  | (RasterDEMSourceSpecification & { contours?: ContourOptions });

export type StyleInput = Omit<StyleSpecification, 'layers' | 'sources'> & {
  layers: LayerInput[];
  sources: Record<string, SourceInput>;
};
