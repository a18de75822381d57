import { Geometry, Texture, type Gpu, type Uniforms } from '@alpenglow/gl';
import { along, type Vec3, type View } from '@alpenglow/projection';
import type { Frame } from '../frame.ts';
import { PATCH_CELLS, PATCH_NODES, type Patch } from './patch.ts';
import { writeWindow, type Sheet } from './sheet.ts';
import { PATCHES_PER_ROW } from './surface-program.ts';

const INSTANCE_FLOATS = 16;

/** The drape page and the shade map that a patch shows. */
export interface PatchSheets {
  page(patch: Patch): Sheet | undefined;
  shade(patch: Patch): Sheet | undefined;
}

function createGrid(gpu: Gpu): Geometry {
  const side = PATCH_CELLS + 1;
  const nodes = new Uint8Array(PATCH_NODES * 4);
  const indices: number[] = [];
  for (let node = 0; node < PATCH_NODES; node++) {
    const [x, y] = [node % side, Math.floor(node / side)];
    nodes.set([x, y], node * 4);
    if (x === PATCH_CELLS || y === PATCH_CELLS) continue;
    indices.push(node, node + side, node + 1, node + 1, node + side, node + side + 1);
  }
  const perPatch = [1, 2, 3, 4].map(
    (location) => ({ location, size: 4, type: 'FLOAT', offset: 16 * (location - 1) }) as const,
  );
  return new Geometry(gpu, {
    streams: [
      {
        data: nodes,
        stride: 4,
        attributes: [{ location: 0, size: 2, type: 'UNSIGNED_BYTE', offset: 0 }],
      },
      { stride: 4 * INSTANCE_FLOATS, attributes: perPatch, perInstance: true },
    ],
    indices: Uint16Array.from(indices),
  });
}

/** North, then south, in the local frame. */
function polesOf({ surface }: View): number[] {
  const { radius, sinLatitude, cosLatitude } = surface;
  const axis: Vec3 = [0, cosLatitude, sinLatitude];
  return [radius, -radius].flatMap((length) => along([0, 0, -radius], axis, length));
}

/** One grid, drawn once for all patches. */
export class PatchMesh {
  readonly #gpu: Gpu;
  readonly #grid: Geometry;
  #texture: Texture | undefined;
  #instances = new Float32Array(0);
  #heights = new Float32Array(0);
  #count = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#grid = createGrid(gpu);
  }

  /** Uploads the patches, and gives the uniforms that go with them. */
  update({ view, terrain }: Frame, patches: readonly Patch[], sheets: PatchSheets): Uniforms {
    const { surface } = view;
    const hasCaps = view.curvature === 1;
    const capOf = ({ y0, y1 }: Patch): number => (y0 === 0 ? -1 : y1 === 1 ? 1 : 0);
    const capped = hasCaps ? patches.filter(capOf) : [];
    this.#reserve(patches.length + capped.length);
    const spacing = 2 ** -Math.floor(view.camera.zoom + 2);
    const latticeX = Math.round(surface.x / spacing) * spacing;
    const latticeY = Math.round(surface.y / spacing) * spacing;

    const instances = this.#instances;
    const heights = this.#heights;
    this.#count = patches.length + capped.length;
    for (let index = 0; index < this.#count; index++) {
      const isCap = index >= patches.length;
      const patch = isCap ? capped[index - patches.length] : patches[index];
      const at = index * INSTANCE_FLOATS;
      instances[at] = patch.x0 - latticeX;
      instances[at + 1] = patch.y0 - latticeY;
      instances[at + 2] = (patch.x1 - patch.x0) / PATCH_CELLS;
      instances[at + 3] = isCap ? capOf(patch) : 0;
      for (let i = 0; i < 4; i++) instances[at + 4 + i] = isCap ? 1 : patch.steps[i];
      writeWindow(instances, at + 8, patch.id, sheets.page(patch));
      writeWindow(instances, at + 12, patch.id, sheets.shade(patch));
      heights.set(patch.heights(terrain?.field), index * PATCH_NODES);
    }

    this.#grid.streams[1].write(instances.subarray(0, this.#count * INSTANCE_FLOATS));
    this.#texture!.write(this.#heights, { height: Math.ceil(this.#count / PATCHES_PER_ROW) });
    return {
      u_heights: this.#texture,
      u_lattice: [latticeX - surface.x, latticeY - surface.y],
      u_poles: hasCaps ? polesOf(view) : undefined,
    };
  }

  draw(): void {
    if (this.#count > 0) this.#grid.draw(this.#count);
  }

  #reserve(count: number): void {
    if (this.#texture && count <= this.#texture.height * PATCHES_PER_ROW) return;
    const height = Math.ceil((2 * count + 1) / PATCHES_PER_ROW);
    const width = PATCHES_PER_ROW * PATCH_NODES;
    this.#texture?.destroy();
    this.#texture = new Texture(this.#gpu, { format: 'R32F', width, height });
    this.#heights = new Float32Array(width * height);
    this.#instances = new Float32Array(PATCHES_PER_ROW * height * INSTANCE_FLOATS);
  }
}
