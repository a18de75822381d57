import type { SourceSpecification } from '@alpenglow/style';
import type { Host } from '../host.ts';
import { CanvasSource } from './canvas-source.ts';
import { ContourSource } from './contour-source.ts';
import { DemSource } from './dem-source.ts';
import { GeoJSONSource } from './geojson-source.ts';
import { ImageSource } from './image-source.ts';
import { RasterSource } from './raster-source.ts';
import { VectorTileSource } from './vector-source.ts';
import { VideoSource } from './video-source.ts';

const CLASSES = {
  vector: VectorTileSource,
  geojson: GeoJSONSource,
  raster: RasterSource,
  'raster-dem': DemSource,
  image: ImageSource,
  canvas: CanvasSource,
  video: VideoSource,
};

export type AnySource =
  | VectorTileSource
  | ContourSource
  | GeoJSONSource
  | RasterSource
  | DemSource
  | ImageSource
  | CanvasSource
  | VideoSource;

/** A style's sources. One whose description has not changed keeps its tiles. */
export class SourceList {
  readonly #host: Host;
  readonly #entries = new Map<string, { spec: SourceSpecification; source: AnySource }>();

  constructor(host: Host) {
    this.#host = host;
  }

  get(id: string | undefined): AnySource | undefined {
    return this.#entries.get(id!)?.source;
  }

  all(): AnySource[] {
    return Array.from(this.#entries.values(), ({ source }) => source);
  }

  apply(specs: Record<string, SourceSpecification>): void {
    for (const [id, entry] of this.#entries) {
      const spec = Object.hasOwn(specs, id) ? specs[id] : undefined;
      if (
        spec === entry.spec ||
        (spec?.type === entry.spec.type && entry.source.adopt(spec as never))
      ) {
        entry.spec = spec!;
        continue;
      }
      entry.source.destroy();
      this.#entries.delete(id);
    }
    for (const [id, spec] of Object.entries(specs)) {
      if (this.#entries.has(id)) continue;
      const findDem = (): DemSource => this.get(Object(spec).contoursOf) as DemSource;
      const source =
        'contoursOf' in spec
          ? new ContourSource(id, spec as never, this.#host, findDem)
          : new CLASSES[spec.type](id, spec as never, this.#host);
      this.#entries.set(id, { spec, source });
    }
  }
}
