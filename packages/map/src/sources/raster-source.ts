import { wrapTile, type TileId } from '@alpenglow/projection';
import type { SceneLayer, SourceTiles, TileContent } from '@alpenglow/renderer';
import type { RasterSourceSpecification } from '@alpenglow/style';
import type { Payload } from '@alpenglow/tiles';
import { decodeImage } from '../read-pixels.ts';
import { selectTiles, type Viewing } from '../scene/select-tiles.ts';
import { ImageTileSource } from './image-tile-source.ts';

export class RasterSource extends ImageTileSource<TileContent, RasterSourceSpecification> {
  readonly type = 'raster';
  protected override readonly emptyTile: TileContent = {};

  select(layers: readonly SceneLayer[], viewing: Viewing): SourceTiles {
    return selectTiles(this, layers, viewing);
  }

  protected override covers(area: TileId): boolean {
    return this.tileSet.covers(wrapTile(area));
  }

  protected async decode(image: Payload): Promise<TileContent> {
    return { image: await decodeImage(image, { premultiplyAlpha: 'premultiply' }) };
  }
}
