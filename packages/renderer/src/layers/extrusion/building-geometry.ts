import { VERTEX_BYTES, groundHeights, type BuildingMesh } from '@alpenglow/buildings';
import type { HeightField } from '@alpenglow/elevation';
import { Geometry, type Attribute, type Gpu } from '@alpenglow/gl';
import type { TileId } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';

const SHAPE: Attribute[] = [
  { location: 0, size: 2, type: 'SHORT', offset: 0 },
  { location: 1, size: 3, type: 'BYTE', offset: 4 },
  { location: 2, size: 1, type: 'UNSIGNED_INT', offset: 8, as: 'integer' },
];
const GROUND: Attribute[] = [{ location: 3, size: 2, type: 'FLOAT', offset: 0 }];

/** A tile's buildings on the GPU. On terrain, a second stream holds the ground under them. */
export class BuildingGeometry extends Geometry {
  readonly id: TileId;
  /** The field whose present heights the second stream holds. */
  standsOn: HeightField | undefined;
  readonly #mesh: BuildingMesh;

  constructor(gpu: Gpu, { id, mesh }: { id: TileId; mesh: BuildingMesh }, onTerrain: boolean) {
    const shape = { data: mesh.vertices, stride: VERTEX_BYTES, attributes: SHAPE };
    const streams = onTerrain ? [shape, { stride: 8, attributes: GROUND }] : [shape];
    super(gpu, { streams, indices: mesh.indices });
    this.id = id;
    this.#mesh = mesh;
  }

  standOn(field: HeightField): void {
    if (this.standsOn === field) return;
    this.standsOn = field;
    const { x, y, z } = this.id;
    const size = 2 ** -z;
    const heightAt = (east: number, south: number): number =>
      field.heightAt((x + east / EXTENT) * size, (y + south / EXTENT) * size);
    this.streams[1].write(groundHeights(this.#mesh, heightAt));
  }
}
