import { drawScreen, type ProgramSource } from '@alpenglow/gl';
import { EXTENT } from '@alpenglow/tiles';
import type { Frame, FrameLayer, PlacedTile } from '../../frame.ts';
import type { Batch, GroundJob } from '../../ground/batches.ts';
import { windowIn } from '../../tile-window.ts';
import { contactOf, cutoffOf } from './solid-layer.ts';

const CONTACT_PROGRAM: ProgramSource = {
  name: 'contact',
  vertex: /* glsl */ `
uniform mat4 u_matrix;
// The corner and side of the part of the tile that is drawn.
uniform vec3 u_window;
out vec2 v_uv;

void main() {
  v_uv = u_window.xy + vec2(gl_VertexID & 1, gl_VertexID >> 1) * u_window.z;
  gl_Position = u_matrix * vec4(v_uv * ${EXTENT}.0, 0.0, 1.0);
}
`,
  fragment: /* glsl */ `
uniform sampler2D u_mask;
uniform float u_strength;
in vec2 v_uv;
out vec4 color;

void main() {
  color = vec4(0.0, 0.0, 0.0, u_strength * textureLod(u_mask, v_uv, 0.0).r);
}
`,
};

/** The contact shadows of all of a source's extrusions, which lie under its lowest such layer. */
export function contactBatch({ layer, tiles }: FrameLayer, frame: Frame): Batch | undefined {
  if (layer.style.type !== 'fill-extrusion') return undefined;
  const lowest = frame.layers.find(
    ({ layer: { style } }) =>
      style.spec.source === layer.style.spec.source && contactOf(style, frame) > 0,
  );
  if (lowest?.layer !== layer) return undefined;
  const cutoff = cutoffOf(layer.style, frame);
  // The ground's picture is cached, so a cutoff takes the shadow away a tile at a time.
  const isKept = ({ area }: PlacedTile): boolean => {
    const [x, y] = [(area.x + 0.5) / 2 ** area.z, (area.y + 0.5) / 2 ** area.z];
    const height = frame.terrain
      ? frame.terrain.field.heightAt(x, y) * frame.terrain.exaggeration
      : 0;
    const middle = frame.view.surface.place([0, 0, 0], x, y, height);
    return middle.reduce((sum, part, axis) => sum + part * cutoff![axis], cutoff![3]) > 0.5;
  };
  return {
    kind: 'contact',
    layers: [layer],
    tiles: cutoff ? { ...tiles, visible: tiles.visible.filter(isKept) } : tiles,
    emissive: frame.environment.sun && 0,
    compositing: undefined,
  };
}

export function drawContactShadows({ context, canvas }: GroundJob, { tiles }: Batch): void {
  for (const tile of tiles.visible) {
    const contact = context.solids.contacts.get(tile.data);
    if (!contact || !canvas.shows(tile)) continue;
    const { id, area } = tile;
    context.program(CONTACT_PROGRAM).use(canvas.place(tile), {
      u_window: area.z > id.z ? windowIn(id, area) : [0, 0, 1],
      u_mask: contact.mask,
      u_strength: contact.strength,
    });
    drawScreen(context.gpu);
  }
}
