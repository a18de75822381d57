import type { BuildingMesh } from './building-mesh-builder.ts';
import { RISE_STEP, ROOF_FLAG, VERTEX_BYTES } from './mesh-writer.ts';

export interface UnpackOptions {
  metresPerUnit: number;
  /** The metres from the ground to a building's top, by the `paint` that it was added with. */
  heightOf: (paint: number) => number;
}

/** In metres east, north and up from the tile's north-west corner. `mesh.indices` still applies. */
export interface PlainMesh {
  positions: Float32Array;
  normals: Float32Array;
}

/** A mesh on level ground as ordinary attributes, for an engine that brings its own shaders. */
export function unpackMesh({ vertices }: BuildingMesh, options: UnpackOptions): PlainMesh {
  const { metresPerUnit, heightOf } = options;
  const bytes = new DataView(vertices.buffer, vertices.byteOffset, vertices.byteLength);
  const positions = new Float32Array((3 * vertices.length) / VERTEX_BYTES);
  const normals = positions.slice();
  for (let at = 0, out = 0; at < vertices.length; at += VERTEX_BYTES, out += 3) {
    const [x, y] = [bytes.getInt16(at, true), bytes.getInt16(at + 2, true)];
    const [east, north] = [bytes.getInt8(at + 4) / 127, bytes.getInt8(at + 5) / 127];
    const level = bytes.getUint8(at + 6);
    const top = heightOf(bytes.getUint32(at + 8, true));
    const rise = Math.min(bytes.getUint16(at + 14, true) * RISE_STEP, top);
    const height = level && top - (rise * (255 - level)) / 254;
    const isRoof = bytes.getUint8(at + 7) & ROOF_FLAG;
    positions.set([x * metresPerUnit, -y * metresPerUnit, height], out);
    normals.set([east, north, isRoof && Math.sqrt(Math.max(1 - east ** 2 - north ** 2, 0))], out);
  }
  return { positions, normals };
}
