import type { HeightField } from '@alpenglow/elevation';
import { Geometry, Texture, type Gpu, type IndexRanges } from '@alpenglow/gl';
import { metresPerWorld, type TileId } from '@alpenglow/projection';
import { EXTENT, RAISED_FLOATS, type RaisedMesh } from '@alpenglow/tiles';

export const POINT_TEXTURE_WIDTH = 1024;
export const INDICES_PER_SEGMENT = 6;

const QUAD = [0, 1, 2, 2, 1, 3];
/** Tile units over which the ground's slope is measured. */
const SLOPE_STEP = 64;

/** A tile's raised lines. Each corner of a segment reads four points, so they lie in a texture. */
export class RaisedGeometry {
  readonly id: TileId;
  readonly points: Texture;
  /** The terrain whose heights it holds: null for none, and undefined once they are stale. */
  standsOn: HeightField | null | undefined;
  readonly #mesh: RaisedMesh;
  readonly #quads: Geometry;

  constructor(gpu: Gpu, id: TileId, mesh: RaisedMesh) {
    this.id = id;
    this.#mesh = mesh;
    const indices = new Uint32Array(mesh.segments.length * INDICES_PER_SEGMENT).map(
      (_, i) => 4 * mesh.segments[Math.floor(i / INDICES_PER_SEGMENT)] + QUAD[i % QUAD.length],
    );
    this.#quads = new Geometry(gpu, { streams: [], indices });
    const height = Math.ceil(mesh.points.length / 4 / POINT_TEXTURE_WIDTH);
    this.points = new Texture(gpu, { format: 'RGBA32F', width: POINT_TEXTURE_WIDTH, height });
  }

  get bytes(): number {
    return this.points.bytes + this.#quads.bytes;
  }

  standOn(field: HeightField | null): void {
    if (this.standsOn === field) return;
    this.standsOn = field;
    const { points } = this.#mesh;
    const values = new Float32Array(4 * this.points.width * this.points.height);
    values.set(points);
    const size = 2 ** -this.id.z;
    const step = (SLOPE_STEP / EXTENT) * size;
    const metres = step * metresPerWorld((this.id.y + 0.5) * size);
    for (let at = 0; field && at < points.length; at += RAISED_FLOATS) {
      const x = (this.id.x + points[at] / EXTENT) * size;
      const y = (this.id.y + points[at + 1] / EXTENT) * size;
      const ground = field.heightAt(x, y);
      values[at + 5] = ground;
      values[at + 6] = (field.heightAt(x + step, y) - ground) / metres;
      values[at + 7] = (field.heightAt(x, y - step) - ground) / metres;
    }
    this.points.write(values);
  }

  drawRanges(ranges: IndexRanges): void {
    this.#quads.drawRanges(ranges);
  }

  destroy(): void {
    this.points.destroy();
    this.#quads.destroy();
  }
}
