import type { Formatted, ResolvedImage, Scope, StyleLayer } from '@alpenglow/style';
import type { Section } from '../text/cell.ts';

const IMAGE_PLACEHOLDER = '\ufffc';
const VERTICAL_ALIGN: Record<string, number> = { top: 0, center: 0.5, bottom: 1 };

/** `{name}` stands for a property, except in expressions and in functions of a property. */
function readWithTokens<T>(layer: StyleLayer, name: string, scope: Scope): T | string | undefined {
  const stated = layer.stated(name);
  if (stated === undefined) return undefined;
  const value = layer.value<T>(name, scope);
  if (!value || Array.isArray(stated) || layer.isPerFeature(name)) return value;
  const { properties } = scope.feature!;
  return String(value).replaceAll(/{([^{}]+)}/g, (_, key) =>
    Object.hasOwn(properties, key) ? String(properties[key]) : '',
  );
}

export function readIconName(layer: StyleLayer, scope: Scope): string {
  return String(readWithTokens<ResolvedImage>(layer, 'icon-image', scope) ?? '');
}

/** A feature's text, in runs of one font, size and colour. */
export function readSections(layer: StyleLayer, scope: Scope): Section[] {
  const field = readWithTokens<Formatted>(layer, 'text-field', scope);
  if (!field) return [];
  const font = layer.value<string[]>('text-font', scope).join();
  const transform = layer.value<string>('text-transform', scope);
  const cased = (text: string): string => {
    if (transform === 'none') return text;
    return transform === 'uppercase' ? text.toLocaleUpperCase() : text.toLocaleLowerCase();
  };
  if (typeof field === 'string') return [{ text: cased(field), font, scale: 1, align: 1 }];
  return field.sections
    .map(({ text, image, fontStack, scale, textColor, verticalAlign }) => ({
      text: image?.name ? IMAGE_PLACEHOLDER : cased(text),
      font: fontStack ?? font,
      scale: scale ?? 1,
      align: VERTICAL_ALIGN[verticalAlign ?? 'bottom'],
      color: textColor ?? undefined,
      image: image?.name,
    }))
    .filter(({ text }) => text);
}
