import type { Dem } from '@alpenglow/elevation';
import type { SceneLayer, SourceTiles } from '@alpenglow/renderer';
import type { RasterDEMSourceSpecification } from '@alpenglow/style';
import type { Payload } from '@alpenglow/tiles';
import type { Viewing } from '../scene/select-tiles.ts';
import { ImageTileSource } from './image-tile-source.ts';

export class DemSource extends ImageTileSource<Dem, RasterDEMSourceSpecification> {
  readonly type = 'raster-dem';

  select(_layers: readonly SceneLayer[], _viewing: Viewing): SourceTiles {
    return { visible: [], casters: [] };
  }

  protected async decode(payload: Payload, signal: AbortSignal): Promise<Dem> {
    const { encoding: name = 'mapbox', baseShift = 0 } = this.spec;
    const { redFactor = 1, greenFactor = 1, blueFactor = 1 } = this.spec;
    const encoding = name === 'custom' ? { redFactor, greenFactor, blueFactor, baseShift } : name;
    const image = payload instanceof HTMLImageElement ? await createImageBitmap(payload) : payload;
    return this.host.pool.leastBusy().run('decodeDem', { image, encoding }, signal);
  }
}
