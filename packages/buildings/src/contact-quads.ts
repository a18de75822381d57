import type { BuildingMesh } from './building-mesh-builder.ts';
import type { HeightAt } from './ground-heights.ts';

/** x, y; the way along and across the wall, and the wall's length, in radii; paint as an int32. */
export const CONTACT_FLOATS = 6;

export interface ContactOptions {
  group: number;
  /** In tile units, measured along the ground. */
  radius: number;
  /** The ground's height in tile units. Level ground needs none. */
  heightAt?: HeightAt;
}

/**
 * One quad round each wall's foot, for a shader to measure its own distance to the wall in. On a
 * slope the quad is narrower in plan, so that the distance is the one along the ground.
 */
export function contactQuads(
  { contacts }: Pick<BuildingMesh, 'contacts'>,
  { group, radius, heightAt }: ContactOptions,
): { vertices: Float32Array; indices: Uint32Array } {
  const vertices = new Float32Array(contacts.length * CONTACT_FLOATS);
  const words = new Int32Array(vertices.buffer);
  const indices = new Uint32Array((contacts.length / 4) * 6);
  let quads = 0;
  for (let i = 0; i < contacts.length; i += 4) {
    const [x, y] = [(contacts[i] << 16) >> 16, contacts[i] >> 16];
    const [dx, dy] = [((contacts[i + 1] << 16) >> 16) - x, (contacts[i + 1] >> 16) - y];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (contacts[i + 3] !== group || length === 0) continue;
    const [ux, uy] = [dx / length, dy / length];
    let [slopeAlong, slopeAcross] = [0, 0];
    if (heightAt) {
      const [midX, midY] = [x + dx / 2, y + dy / 2];
      const middle = heightAt(midX, midY);
      slopeAlong = (heightAt(midX + ux * radius, midY + uy * radius) - middle) / radius;
      slopeAcross = (heightAt(midX - uy * radius, midY + ux * radius) - middle) / radius;
    }
    const stretch = 1 + slopeAlong * slopeAlong;
    const planAlong = radius / Math.sqrt(stretch);
    const planAcross = radius / Math.sqrt(1 + (slopeAcross * slopeAcross) / stretch);
    // Square to the wall on the ground is not square to it in plan.
    const shear = (-planAcross * slopeAlong * slopeAcross) / stretch;
    const radii = length / planAlong;
    for (let corner = 0; corner < 4; corner++) {
      const along = corner & 1 ? radii + 1 : -1;
      const across = corner & 2 ? 1 : -1;
      const [u, v] = [along * planAlong + across * shear, across * planAcross];
      const at = (4 * quads + corner) * CONTACT_FLOATS;
      vertices[at] = x + ux * u - uy * v;
      vertices[at + 1] = y + uy * u + ux * v;
      vertices[at + 2] = along;
      vertices[at + 3] = across;
      vertices[at + 4] = radii;
      words[at + 5] = contacts[i + 2];
    }
    for (let k = 0; k < 6; k++) indices[6 * quads + k] = 4 * quads + (k < 3 ? k : k - 2);
    quads++;
  }
  return {
    vertices: vertices.subarray(0, 4 * quads * CONTACT_FLOATS),
    indices: indices.subarray(0, 6 * quads),
  };
}
