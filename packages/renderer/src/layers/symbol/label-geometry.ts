import { Geometry, Texture, type Attribute, type Gpu } from '@alpenglow/gl';
import { RECORD_TEXTURE_WIDTH, VERTEX_BYTES, type LabelMesh } from '@alpenglow/labels';

export const INDICES_PER_QUAD = 6;

const QUAD = [0, 1, 2, 2, 1, 3];
const ATTRIBUTES: Attribute[] = [
  { location: 0, size: 3, type: 'FLOAT', offset: 0 },
  { location: 1, size: 2, type: 'UNSIGNED_SHORT', offset: 12 },
  { location: 2, size: 1, type: 'UNSIGNED_INT', offset: 16, as: 'integer' },
  { location: 3, size: 4, type: 'UNSIGNED_BYTE', offset: 20, as: 'normalized' },
];

const roundUp = (value: number): number => 2 ** Math.ceil(Math.log2(value));

/** A texture of float rows that grows to hold what is written. */
export class RowTexture {
  texture: Texture | undefined;
  readonly #gpu: Gpu;
  readonly #width: number;

  constructor(gpu: Gpu, width: number) {
    this.#gpu = gpu;
    this.#width = width;
  }

  write(values: Float32Array): void {
    const width = this.#width;
    const height = values.length / 4 / width;
    if (!this.texture || this.texture.height < height) {
      this.texture?.destroy();
      this.texture = new Texture(this.#gpu, { format: 'RGBA32F', width, height: roundUp(height) });
    }
    this.texture.write(values, { height });
  }
}

/** The GPU's copy of the latest mesh. */
export class LabelGeometry {
  geometry: Geometry | undefined;
  readonly records: RowTexture;
  readonly #gpu: Gpu;
  #mesh: LabelMesh | undefined;
  #capacity = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.records = new RowTexture(gpu, RECORD_TEXTURE_WIDTH);
  }

  update(mesh: LabelMesh): void {
    if (mesh === this.#mesh) return;
    this.#mesh = mesh;
    const quads = mesh.vertices.byteLength / VERTEX_BYTES / 4;
    if (quads > this.#capacity) {
      this.#capacity = roundUp(Math.max(quads, 4096));
      const indices = new Uint32Array(INDICES_PER_QUAD * this.#capacity);
      for (let quad = 0, at = 0; at < indices.length; quad++) {
        for (let i = 0; i < INDICES_PER_QUAD; i++) indices[at++] = 4 * quad + QUAD[i];
      }
      this.geometry?.destroy();
      const streams = [{ stride: VERTEX_BYTES, attributes: ATTRIBUTES }];
      this.geometry = new Geometry(this.#gpu, { streams, indices });
    }
    this.geometry!.streams[0].write(mesh.vertices);
    this.records.write(mesh.records);
  }
}
