import { COVERS } from './features/cover.ts';
import type { World } from './world.ts';

/** A TileJSON's `vector_layers`. */
export function vectorLayers(world: World): object[] {
  const fields: Record<string, Record<string, string>> = {};
  const describe = (layer: string, properties: object): void => {
    for (const [key, value] of Object.entries(properties)) {
      (fields[layer] ??= {})[key] = typeof value === 'number' ? 'Number' : 'String';
    }
  };
  describe('landcover', COVERS.wood);
  for (const { layer, feature } of world.entries) describe(layer, feature.properties!);
  return Object.keys(fields).map((id) => ({ id, fields: fields[id] }));
}
