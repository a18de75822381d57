import { SPAN_STRIDE, spanFacesDirection, spanFacesPoint } from '@alpenglow/buildings';
import type { ProgramSource, Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, areaBox, type Area, type Frustum, type Vec3 } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, PlacedTile } from '../../frame.ts';
import { BuildingGeometry } from './building-geometry.ts';
import type { SolidLayer } from './solid-layer.ts';

/** Below this zoom a tile curves too much on the sphere to tell which walls face away. */
const FIRST_FLAT_ZOOM = 10;

export interface BuildingDraw {
  solid: SolidLayer;
  tiles: readonly PlacedTile[];
  frustum: Frustum;
  /** For a shadow map. Otherwise the buildings are seen from the eye. */
  towardsSun?: Vec3;
  source: ProgramSource;
  defines: Record<string, boolean>;
  uniforms: Uniforms;
  tileUniforms?(tile: PlacedTile): Uniforms;
}

const box = new Float64Array(6);

/** A tile's square, from its lowest ground to the highest base of its buildings. */
export function groundOf({ terrain, stands }: Frame, { id, data }: PlacedTile): Area {
  const size = 2 ** -id.z;
  const exaggeration = terrain?.exaggeration ?? 0;
  return {
    x0: id.x * size,
    y0: id.y * size,
    x1: (id.x + 1) * size,
    y1: (id.y + 1) * size,
    low: (terrain?.field.range(id)[0] ?? 0) * exaggeration,
    high: (stands.of(data.buildings!)?.highest ?? 0) * Math.min(exaggeration, 1),
  };
}

/** Draws the parts of a layer's tiles that are in the frustum and can face the viewer. */
export function drawBuildings(context: Context, frame: Frame, draw: BuildingDraw): void {
  const { gpu, cache, paint, ranges, solids } = context;
  const { surface, camera } = frame.view;
  const { solid } = draw;
  const pixel = 1 / (WORLD_PIXELS * 2 ** camera.zoom);
  let current;

  for (const tile of draw.tiles) {
    const { id, data } = tile;
    const mesh = data.buildings!;
    const built = data.layers!.get(solid.layer.style.id);
    if (!built || mesh.spans.length === 0) continue;
    const ground = groundOf(frame, tile);
    for (const [index, { row }] of built.rows.entries()) {
      addSpans(context, frame, draw, { tile, ground, row });
      if (ranges.length === 0) continue;
      const program = context.program(draw.source, {
        ...draw.defines,
        ...solid.defines,
        PER_FEATURE: Boolean(data.features),
        OWN_COLOR: built.rows[index].perFeature.fields[0]?.[1] === 0,
      });
      if (program !== current) program.use(draw.uniforms, { u_cutoff: solid.cutoff });
      current = program;
      program.set({
        ...draw.tileUniforms?.(tile),
        u_tile: [ground.x0 - surface.x, ground.y0 - surface.y, 2 ** -id.z / EXTENT, pixel],
        u_heights: [solid.scaleIn(id), Number(solid.states('roof-height'))],
        u_row: solids.row(built, index, id.z),
        u_features: data.features && paint.featureTable(data.features),
        // Last, since finding a pattern may make the atlas grow.
        u_atlas: draw.defines.PATTERN ? paint.atlas.texture : undefined,
      });
      const geometry = cache.obtain(mesh, () => new BuildingGeometry(gpu, mesh));
      if (frame.terrain) geometry.standOn(frame.stands.of(mesh)!);
      if (solid.cutoff) geometry.addMiddles();
      geometry.drawRanges(ranges);
    }
  }
}

function addSpans(
  { ranges }: Context,
  { view }: Frame,
  { solid, frustum, towardsSun }: BuildingDraw,
  { tile, ground, row }: { tile: PlacedTile; ground: Area; row: number },
): void {
  const { spans } = tile.data.buildings!;
  const area = { ...ground };
  const unit = 2 ** -tile.id.z / EXTENT;
  const eyeX = (view.eyeMercator[0] - ground.x0) / unit;
  const eyeY = (view.eyeMercator[1] - ground.y0) / unit;
  const isFlat = view.curvature === 0 || tile.id.z >= FIRST_FLAT_ZOOM;
  const isMoved = solid.states('translate');
  for (let at = 0; at < spans.length; at += SPAN_STRIDE) {
    if (spans[at] !== row) continue;
    if (!isMoved) {
      const faces = towardsSun
        ? spanFacesDirection(spans, at, towardsSun[0], towardsSun[1])
        : spanFacesPoint(spans, at, eyeX, eyeY);
      if (isFlat && !faces) continue;
      area.x0 = ground.x0 + spans[at + 3] * unit;
      area.y0 = ground.y0 + spans[at + 4] * unit;
      area.x1 = ground.x0 + spans[at + 5] * unit;
      area.y1 = ground.y0 + spans[at + 6] * unit;
      area.high = ground.high + spans[at + 7] * solid.scale;
      areaBox(box, view.surface, area);
      if (frustum.classifyBox(box[0], box[1], box[2], box[3], box[4], box[5]) < 0) continue;
    }
    ranges.add(spans[at + 1], spans[at + 2]);
  }
}
