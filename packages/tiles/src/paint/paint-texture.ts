import type { ResolvedImage, Scope, StyleLayer } from '@alpenglow/style';
import type { Brush } from './paint-layout.ts';

/** What repeats along a line or across a fill. */
export type PaintTexture = { pattern: string } | { dashes: number[]; round: boolean };

/** The stated properties that decide a brush's texture. */
export function textureProperties(layer: StyleLayer, brush: Brush): string[] {
  if (brush === 'outline' && layer.stated('fill-outline-color')) return [];
  const pattern = `${layer.type}-pattern`;
  if (layer.stated(pattern)) return [pattern];
  return layer.stated('line-dasharray') ? ['line-dasharray', 'line-cap'] : [];
}

export function textureOf(layer: StyleLayer, brush: Brush, scope: Scope): PaintTexture | undefined {
  const [property] = textureProperties(layer, brush);
  if (!property) return undefined;
  if (property !== 'line-dasharray') {
    const image = layer.value<ResolvedImage | string | null>(property, scope);
    return { pattern: typeof image === 'string' ? image : (image?.name ?? '') };
  }
  const dashes = layer.value<number[] | null>(property, scope);
  if (!dashes?.some((length) => length > 0)) return undefined;
  return { dashes, round: layer.value<string>('line-cap', scope) === 'round' };
}

/** A pattern wins over a gradient. */
export function hasGradient(layer: StyleLayer): boolean {
  return layer.stated('line-gradient') !== undefined && !layer.stated('line-pattern');
}
