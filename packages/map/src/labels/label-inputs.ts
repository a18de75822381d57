import { habitsOf } from '@alpenglow/labels';
import type { FrameLayer } from '@alpenglow/renderer';
import type { Scene } from '../scene/scene.ts';
import type { Viewing } from '../scene/select-tiles.ts';
import { FeatureSource } from '../sources/feature-source.ts';

/** All that a placement depends on, besides the view and the fonts, to compare item by item. */
export function labelInputs(
  scene: Scene,
  layers: readonly FrameLayer[],
  viewing: Viewing,
): unknown[] {
  const { style, globalState, images, terrain, sources } = scene;
  const inputs: unknown[] = [style.layers, globalState, images.byName, terrain?.heightScale()];
  inputs.push(viewing.inputRevision, JSON.stringify(viewing.environment.fog));
  inputs.push(scene.decks?.frame.revision);
  inputs.push(...(terrain?.demsInView ?? []));
  for (const [tiles, own] of Map.groupBy(layers, ({ tiles }) => tiles)) {
    for (const { area, data } of tiles.visible)
      inputs.push(data.labels && data, area.z, area.x, area.y);
    const source = sources.get(own[0].layer.style.spec.source);
    if (source instanceof FeatureSource && own.some(readsState)) inputs.push(source.stateRevision);
  }
  return inputs;
}

export const readsState = ({ layer }: FrameLayer): boolean => habitsOf(layer.style).readsState;

/** Whether a tile in view was made for an older layout of its layer, and another is on its way. */
export function awaitsTiles({ sources }: Scene, layers: readonly FrameLayer[]): boolean {
  return layers.some(
    ({ layer, tiles }) =>
      sources.get(layer.style.spec.source)?.isLoading &&
      tiles.visible.some(({ data }) => (data.layers?.get(layer.style.id) ?? layer) !== layer),
  );
}
