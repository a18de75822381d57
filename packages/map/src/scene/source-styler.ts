import type { GlobalState } from '@alpenglow/style';
import { FeatureSource } from '../sources/feature-source.ts';
import type { SourceList } from '../sources/source-list.ts';
import type { Images } from './images.ts';
import type { LayerList } from './layer-list.ts';

/** Tells each source of features which layers to mesh. Many edits in a row reach it as one. */
export class SourceStyler {
  /** Set it when the style or the images have changed. */
  isStale = false;
  /** Those that the sources were last told of. */
  imageNames: string[] = [];

  update(sources: SourceList, list: LayerList, images: Images, state: GlobalState): void {
    if (!this.isStale) return;
    const imageNames = [...images.byName.keys()];
    const areImagesNew = imageNames.join() !== this.imageNames.join();
    const bySource = Map.groupBy(list.layers, ({ style }) => style.spec.source);
    for (const source of sources.all()) {
      if (!(source instanceof FeatureSource)) continue;
      const layers = bySource.get(source.id) ?? [];
      const needsMeshes = layers.some(
        (layer) =>
          list.reshaped.has(layer) ||
          (areImagesNew && JSON.stringify(layer.style.spec).includes('["image",')),
      );
      source.setStyle({ layers, state, imageNames }, needsMeshes);
    }
    list.reshaped.clear();
    this.imageNames = imageNames;
    this.isStale = false;
  }
}
