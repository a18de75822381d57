import { CONTACT_FLOATS, contactQuads } from '@alpenglow/buildings';
import {
  Geometry,
  Target,
  Texture,
  type Attribute,
  type Gpu,
  type ProgramSource,
  type Resource,
} from '@alpenglow/gl';
import { metresPerWorld } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, PlacedTile } from '../../frame.ts';
import { serialOf } from '../../tile-hash.ts';
import { SOLID_PAINT_GLSL } from './solid-glsl.ts';
import type { SolidLayer } from './solid-layer.ts';

/** Texels along a tile's side. */
const SIDE = 512;
/** In texels. A narrower shadow is drawn this wide, and fainter, so that it does not break up. */
const MIN_RADIUS = 1.5;
/** A shadow under this many texels wide is left out. */
const LEAST_SHOWN = 0.5;

const ATTRIBUTES: Attribute[] = [
  { location: 0, size: 2, type: 'FLOAT', offset: 0 },
  { location: 1, size: 3, type: 'FLOAT', offset: 8 },
  { location: 2, size: 1, type: 'INT', offset: 20, as: 'integer' },
];
const STREAM = { stride: 4 * CONTACT_FLOATS, attributes: ATTRIBUTES };

const MASK_PROGRAM: ProgramSource = {
  name: 'contact mask',
  vertex: /* glsl */ `
${SOLID_PAINT_GLSL}
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec3 a_wall;
layout(location = 2) in int a_paint;
uniform float u_strength;
// The way along and across the wall and its length, in radii, then the strength.
out vec4 v_wall;

void main() {
  vec3 sizes = sizesOf(a_paint);
  bool touchesGround = sizes.x > 0.0 && sizes.y == 0.0;
  v_wall = vec4(a_wall, u_strength * opacityOf(a_paint));
  gl_Position = touchesGround ? vec4(a_position / ${EXTENT / 2}.0 - 1.0, 0.0, 1.0) : vec4(0.0);
}
`,
  fragment: /* glsl */ `
uniform float u_attenuation;
in vec4 v_wall;
out vec4 color;

void main() {
  float gap = length(vec2(v_wall.x - clamp(v_wall.x, 0.0, v_wall.z), v_wall.y));
  color = vec4(gap < 1.0 ? v_wall.w * pow(1.0 - gap, u_attenuation) : 0.0);
}
`,
};

/** How dark the ground is round one tile's buildings. Where shadows overlap, the darkest counts. */
export class ContactMask implements Resource {
  /** Of what it shows. */
  signature = '';
  readonly bytes: number = SIDE * SIDE;
  readonly target: Target;

  constructor(gpu: Gpu) {
    const color = new Texture(gpu, { format: 'R8', width: SIDE, height: SIDE, filter: 'linear' });
    this.target = new Target(gpu, { color });
  }

  destroy(): void {
    this.target.destroy();
  }
}

/**
 * A layer's contact shadow in a tile: its radius in tile units, and the tile's units in a metre.
 */
function scaleOf(solid: SolidLayer, { id }: PlacedTile): { radius: number; unitsPerMetre: number } {
  const unitsPerMetre = (EXTENT * 2 ** id.z) / metresPerWorld((id.y + 0.5) / 2 ** id.z);
  return { radius: solid.value('ambient-occlusion-ground-radius') * unitsPerMetre, unitsPerMetre };
}

/** Coarse, so that a value that follows the zoom does not redraw the masks in every frame. */
const coarse = (value: number): number => Math.round(16 * Math.log2(value));

/**
 * Brings one tile's mask up to date, for the layers of its source. It holds their shadows as shares
 * of the strongest layer's. Gives nothing where no shadow would show.
 */
export function updateContactMask(
  context: Context,
  frame: Frame,
  layers: readonly SolidLayer[],
  tile: PlacedTile,
): ContactMask | undefined {
  const { gpu, cache, paint, solids } = context;
  const { id, data } = tile;
  const mesh = data.buildings;
  const texel = EXTENT / SIDE;
  const shown = layers.filter((solid) => scaleOf(solid, tile).radius >= LEAST_SHOWN * texel);
  if (!mesh || shown.length === 0) return undefined;
  const strongest = Math.max(...layers.map(({ contact }) => contact));
  const stand = frame.stands.of(mesh);
  const looks = shown.map((solid) => [
    solid.layer.firstRow,
    solid.isStanding,
    solid.readsState && data.revision,
    ...[solid.contact / strongest, solid.opacity, scaleOf(solid, tile).radius].map(coarse),
    coarse(solid.value('ambient-occlusion-ground-attenuation')),
  ]);
  const signature = `${stand && serialOf(stand)} ${looks.join()}`;
  const mask = cache.obtain(mesh.contacts, () => new ContactMask(gpu));
  if (mask.signature === signature) return mask;
  mask.signature = signature;

  mask.target.bind();
  gpu.clear({ color: [0, 0, 0, 0] });
  gpu.setState({ blend: 'max' });
  for (const solid of shown) {
    const built = data.layers!.get(solid.layer.style.id);
    if (!built || !solid.isStanding) continue;
    const { radius, unitsPerMetre } = scaleOf(solid, tile);
    const drawn = Math.max(radius, MIN_RADIUS * texel);
    const unitsUp = unitsPerMetre * Math.min(frame.terrain?.exaggeration ?? 0, 1);
    const { vertices, indices } = contactQuads(mesh, {
      group: built.rows[0].row,
      radius: drawn,
      heightAt: stand && ((x, y) => stand.heightAt(x, y) * unitsUp),
    });
    const defines = { PER_FEATURE: Boolean(data.features), OWN_OPACITY: solid.defines.OWN_OPACITY };
    context.program(MASK_PROGRAM, defines).use({
      u_row: solids.row(built, 0, id.z),
      u_features: data.features && paint.featureTable(data.features),
      u_strength: (solid.contact / strongest) * (radius / drawn),
      u_attenuation: solid.value('ambient-occlusion-ground-attenuation'),
    });
    const quads = cache.obtain(STREAM, () => new Geometry(gpu, { streams: [STREAM], indices }));
    quads.streams[0].write(vertices);
    quads.writeIndices(indices);
    quads.draw();
  }
  return mask;
}
