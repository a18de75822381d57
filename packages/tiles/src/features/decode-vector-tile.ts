import type { PromoteIdSpecification } from '@alpenglow/style';
import { VectorTile } from '@mapbox/vector-tile';
import { PbfReader } from 'pbf';
import { idProperty, promotedId } from './feature-id.ts';
import { EXTENT, TileFeature, byLayer, ringsOf, type FeatureLayers } from './tile-feature.ts';

/** Every field of a tile is a layer or an extension, and encoders write the layers first. */
const LAYER_TAG = 0x1a;

/** Reads a Mapbox Vector Tile. Throws if the bytes are something else, or cut short. */
export function decodeVectorTile(
  bytes: ArrayBuffer,
  promoteId?: PromoteIdSpecification,
): FeatureLayers {
  const reader = new PbfReader(new Uint8Array(bytes));
  if (bytes.byteLength > 0 && reader.buf[0] !== LAYER_TAG)
    throw new Error('it is not a vector tile');
  const { layers } = new VectorTile(reader);
  if (reader.pos > bytes.byteLength) throw new Error('the vector tile is cut short');

  return byLayer((name) => {
    const layer = layers[name];
    const key = idProperty(promoteId, name);
    const at = (index: number): TileFeature => {
      const feature = layer.feature(index);
      const { type, properties } = feature;
      const id = key ? promotedId(properties[key]) : feature.id;
      return new TileFeature({ type, id, properties, index }, () =>
        ringsOf(feature.loadGeometry(), EXTENT / feature.extent),
      );
    };
    return { length: layer?.length ?? 0, at };
  });
}
