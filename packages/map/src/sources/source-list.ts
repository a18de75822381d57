import type { SourceSpecification } from '@alpenglow/style';
import type { Host } from '../host.ts';
import { DemSource } from './dem-source.ts';
import { GeoJSONSource } from './geojson-source.ts';
import { RasterSource } from './raster-source.ts';
import { VectorSource } from './vector-source.ts';

export type AnySource = VectorSource | GeoJSONSource | RasterSource | DemSource;

function createSource(id: string, spec: SourceSpecification, host: Host): AnySource | undefined {
  switch (spec.type) {
    case 'vector':
      return new VectorSource(id, spec, host);
    case 'geojson':
      return new GeoJSONSource(id, spec, host);
    case 'raster':
      return new RasterSource(id, spec, host);
    case 'raster-dem':
      return new DemSource(id, spec, host);
    default:
      host.onError(new Error(`Source "${id}": ${spec.type} sources are not supported.`));
      return undefined;
  }
}

/** A style's sources. One whose description has not changed keeps its tiles. */
export class SourceList {
  readonly #host: Host;
  readonly #entries = new Map<string, { spec: SourceSpecification; source?: AnySource }>();

  constructor(host: Host) {
    this.#host = host;
  }

  get(id: string | undefined): AnySource | undefined {
    return this.#entries.get(id!)?.source;
  }

  all(): AnySource[] {
    return [...this.#entries.values()].flatMap(({ source }) => source ?? []);
  }

  apply(specs: Record<string, SourceSpecification>): void {
    for (const [id, entry] of this.#entries) {
      const spec = Object.hasOwn(specs, id) ? specs[id] : undefined;
      if (spec === entry.spec || (spec && JSON.stringify(spec) === JSON.stringify(entry.spec))) {
        entry.spec = spec;
        continue;
      }
      entry.source?.destroy();
      this.#entries.delete(id);
    }
    for (const [id, spec] of Object.entries(specs)) {
      if (this.#entries.has(id)) continue;
      this.#entries.set(id, { spec, source: createSource(id, spec, this.#host) });
    }
  }
}
