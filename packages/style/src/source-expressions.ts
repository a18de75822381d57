import {
  createExpression,
  featureFilter,
  type Feature,
  type GeoJSONSourceSpecification,
} from '@maplibre/maplibre-gl-style-spec';

type Properties = Record<string, unknown>;

export interface ClusterTotals {
  /** What one point adds to each total. */
  of(properties: Properties): unknown[];
  add(sums: unknown[], more: unknown[]): unknown[];
}

/** A GeoJSON source's own `filter`, if it has one. */
export function sourceFilter({
  filter,
}: Pick<GeoJSONSourceSpecification, 'filter'>): ((feature: object) => boolean) | undefined {
  if (filter == null) return undefined;
  const compiled = featureFilter(filter, 'filter');
  return (feature) => compiled.filter({ zoom: 0 }, feature as Feature);
}

function compile(expression: unknown, path: string) {
  const { result, value } = createExpression(expression, path);
  if (result === 'error') throw new Error(`${path}: ${value[0].message}`);
  return (properties: Properties, accumulated?: unknown): unknown =>
    value.evaluate({ zoom: 0, accumulated: accumulated as never }, { type: 1, properties });
}

/** A source's `clusterProperties`: by name, an operator or a reducer, then a point's share. */
export function clusterTotals(clusterProperties: unknown): ClusterTotals | undefined {
  if (!clusterProperties) return undefined;
  const totals = Object.entries(clusterProperties).map(([name, [operator, share]]) => {
    const reducer =
      typeof operator === 'string' ? [operator, ['accumulated'], ['get', name]] : operator;
    const path = `clusterProperties.${name}`;
    return { name, share: compile(share, path), reduce: compile(reducer, path) };
  });
  const named: Properties = Object.create(null);
  return {
    of: (properties) => totals.map(({ share }) => share(properties)),
    add(sums, more) {
      totals.forEach(({ name }, index) => (named[name] = more[index]));
      return totals.map(({ reduce }, index) => reduce(named, sums[index]));
    },
  };
}
