import type { PromoteIdSpecification } from '@alpenglow/style';
import type { FeatureTable } from '@maplibre/mlt';
import { idProperty, promotedId } from './feature-id.ts';
import { EXTENT, TileFeature, byLayer, type FeatureLayers } from './tile-feature.ts';

export type TileDecoder = (bytes: ArrayBuffer, promoteId?: PromoteIdSpecification) => FeatureLayers;

function featuresOf(table: FeatureTable, idKey: string | undefined): TileFeature[] {
  const scale = EXTENT / table.extent;
  return table.getFeatures().map(({ id: own, properties, geometry }, index) => {
    const id = idKey ? promotedId(properties[idKey]) : own == null ? undefined : Number(own);
    // Point, line and polygon are 0 to 2, and their multiple forms 3 to 5.
    const type = ((geometry.type % 3) + 1) as TileFeature['type'];
    return new TileFeature({ type, id, properties, index }, () =>
      geometry.coordinates.map((line) => line.flatMap(({ x, y }) => [x * scale, y * scale])),
    );
  });
}

/** Loads the reader of MapLibre Tiles. */
export async function loadMltDecoder(): Promise<TileDecoder> {
  const { decodeTile } = await import('./mlt.ts');
  return (bytes, promoteId) => {
    const tables = decodeTile(new Uint8Array(bytes), undefined, true, true);
    return byLayer((name) => {
      const table = tables.find((each) => each.name === name);
      return table ? featuresOf(table, idProperty(promoteId, name)) : [];
    });
  };
}
