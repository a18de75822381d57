import type { PromoteIdSpecification } from '@alpenglow/style';

export type FeatureId = string | number;

/** The property that holds the ids of a source layer's features, if one does. */
export function idProperty(
  promoteId: PromoteIdSpecification | undefined,
  sourceLayer: string,
): string | undefined {
  return typeof promoteId === 'object' ? promoteId[sourceLayer] : promoteId;
}

/** A property's value as an id. */
export function promotedId(value: unknown): FeatureId | undefined {
  return typeof value === 'boolean' ? Number(value) : ((value as FeatureId | null) ?? undefined);
}
