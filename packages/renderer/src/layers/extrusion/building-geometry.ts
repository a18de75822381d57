import { VERTEX_BYTES, siteMiddles, type BuildingMesh } from '@alpenglow/buildings';
import { Geometry, type Attribute, type Gpu, type VertexStream } from '@alpenglow/gl';
import type { Stand } from './stands.ts';

const SHAPE: Attribute[] = [{ location: 0, size: 4, type: 'INT', offset: 0, as: 'integer' }];
const GROUND: Attribute[] = [{ location: 1, size: 3, type: 'FLOAT', offset: 0 }];
const MIDDLE: Attribute[] = [{ location: 2, size: 2, type: 'FLOAT', offset: 0 }];

/** A tile's buildings on the GPU. The streams that only terrain and a cutoff read start empty. */
export class BuildingGeometry extends Geometry {
  readonly #mesh: BuildingMesh;
  /** The heights that the second stream was made from. */
  #bases: Float32Array | undefined;

  constructor(gpu: Gpu, mesh: BuildingMesh) {
    const streams: VertexStream[] = [
      { data: mesh.vertices, stride: VERTEX_BYTES, attributes: SHAPE },
      { stride: 12, attributes: GROUND },
      { stride: 8, attributes: MIDDLE },
    ];
    super(gpu, { streams, indices: mesh.indices });
    this.#mesh = mesh;
  }

  standOn(stand: Stand): void {
    if (this.#bases === stand.bases) return;
    this.#bases = stand.bases;
    this.streams[1].write(stand.vertexHeights());
  }

  addMiddles(): void {
    if (this.streams[2].bytes === 0) this.streams[2].write(siteMiddles(this.#mesh));
  }
}
