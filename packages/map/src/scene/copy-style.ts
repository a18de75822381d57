import type { SourceSpecification, StyleSpecification } from '@alpenglow/style';

/** As JSON has it: no proxies of a UI framework, and no keys with `undefined` values. */
export function copyOf<T>(value: T): T {
  return value === undefined ? value : JSON.parse(JSON.stringify(value));
}

/** A source's features or canvas are not copied: they can be huge, or not be data at all. */
export function copySource(source: SourceSpecification): SourceSpecification {
  if (typeof source !== 'object' || !source) return source;
  const { data, canvas, ...rest } = source as { data?: unknown; canvas?: unknown };
  return {
    ...copyOf(rest),
    ...(data !== undefined && { data }),
    ...(canvas !== undefined && { canvas }),
  } as SourceSpecification;
}

export function copyStyle(style: StyleSpecification): StyleSpecification {
  if (typeof style?.sources !== 'object' || !style.sources) return copyOf(style);
  const sources = Object.entries(style.sources).map(([id, source]) => [id, copySource(source)]);
  return { ...copyOf({ ...style, sources: {} }), sources: Object.fromEntries(sources) };
}
