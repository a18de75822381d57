import type { PromoteIdSpecification } from '@alpenglow/style';
import { VectorTile, type VectorTileFeature } from '@mapbox/vector-tile';
import { PbfReader } from 'pbf';
import { idProperty, promotedId } from './feature-id.ts';
import { EXTENT, TileFeature, type FeatureLayers, type Ring } from './tile-feature.ts';

/** Every field of a tile is a layer or an extension, and encoders write the layers first. */
const LAYER_TAG = 0x1a;

function ringsOf(feature: VectorTileFeature): Ring[] {
  const scale = EXTENT / feature.extent;
  return feature.loadGeometry().map((points) => {
    const ring: number[] = [];
    for (const { x, y } of points) ring.push(x * scale, y * scale);
    return ring;
  });
}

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

  const decoded = new Map<string, TileFeature[]>();
  return (name = '') => {
    let features = decoded.get(name);
    if (!features) {
      const layer = layers[name];
      const key = idProperty(promoteId, name);
      features = Array.from({ length: layer?.length ?? 0 }, (_, index) => {
        const feature = layer.feature(index);
        const { type, properties } = feature;
        const id = key ? promotedId(properties[key]) : feature.id;
        return new TileFeature({ type, id, properties, index }, () => ringsOf(feature));
      });
      decoded.set(name, features);
    }
    return features;
  };
}
