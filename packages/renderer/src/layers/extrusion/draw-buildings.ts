import { SPAN_STRIDE, spanFacesDirection, spanFacesPoint } from '@alpenglow/buildings';
import type { Uniforms } from '@alpenglow/gl';
import {
  WORLD_PIXELS,
  areaBox,
  tileContains,
  type Area,
  type Frustum,
  type TileId,
  type Vec3,
} from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, PlacedTile, SceneLayer } from '../../frame.ts';
import { chunkOf } from '../../paint/paint-tables.ts';
import { BuildingGeometry } from './building-geometry.ts';
import { EXTRUSION_PROGRAM } from './extrusion-program.ts';

/** Metres by which walls go into terrain. */
export const FOOTING = 10;
/** Below this zoom a tile curves too much on the sphere to tell which walls face away. */
const FIRST_FLAT_ZOOM = 10;

export interface BuildingDraw {
  layers: readonly SceneLayer[];
  tiles: readonly PlacedTile[];
  frustum: Frustum;
  /** For a shadow map. Otherwise the buildings are seen from the eye. */
  towardsSun?: Vec3;
  defines: Record<string, boolean>;
  uniforms: Uniforms;
  tileUniforms?(id: TileId): Uniforms;
}

const box = new Float64Array(6);

/** Solids cannot be cut to the area that a tile stands in for, so a stand-in replaces all in it. */
export function wholeTiles(placed: readonly PlacedTile[]): PlacedTile[] {
  const tiles = placed.filter(({ data }) => data.buildings);
  const standIns = tiles.filter(({ id, area }) => id.z < area.z);
  return tiles.filter(
    (tile) =>
      !standIns.some(
        (other, index) =>
          other !== tile &&
          tileContains(other.id, tile.id) &&
          (other.id.z < tile.id.z || !standIns.slice(0, index).includes(tile)),
      ),
  );
}

/** A tile's square, between its lowest and highest ground. */
export function groundOf({ terrain }: Frame, id: TileId): Area {
  const size = 2 ** -id.z;
  const [low, high] = terrain?.field.range(id).map((h) => h * terrain.exaggeration) ?? [0, 0];
  return {
    x0: id.x * size,
    y0: id.y * size,
    x1: (id.x + 1) * size,
    y1: (id.y + 1) * size,
    low,
    high,
  };
}

/** Draws the parts of each tile that are in the frustum and can face the viewer. */
export function drawBuildings(context: Context, frame: Frame, draw: BuildingDraw): void {
  const { gpu, cache, paint, ranges } = context;
  const { view, terrain } = frame;
  const { surface, eyeMercator } = view;
  const { frustum, towardsSun } = draw;
  const pixel = 1 / (WORLD_PIXELS * 2 ** view.camera.zoom);
  let current;

  for (const { id, data } of draw.tiles) {
    const mesh = data.buildings!;
    const { spans } = mesh;
    const ground = groundOf(frame, id);
    const area = { ...ground };
    const unit = 2 ** -id.z / EXTENT;
    const eyeX = (eyeMercator[0] - ground.x0) / unit;
    const eyeY = (eyeMercator[1] - ground.y0) / unit;
    const isFlat = view.curvature === 0 || id.z >= FIRST_FLAT_ZOOM;
    const built = draw.layers.flatMap(({ style }) => data.layers!.get(style.id) ?? []);

    for (const [chunk, layers] of Map.groupBy(built, ({ rows }) => chunkOf(rows[0].row))) {
      for (const { rows, style } of layers) {
        const isMoved = Boolean(style.stated('fill-extrusion-translate'));
        for (let at = 0; at < spans.length; at += SPAN_STRIDE) {
          if (spans[at] !== rows[0].row) continue;
          if (!isMoved) {
            const faces = towardsSun
              ? spanFacesDirection(spans, at, towardsSun[0], towardsSun[1])
              : spanFacesPoint(spans, at, eyeX, eyeY);
            if (isFlat && !faces) continue;
            area.x0 = ground.x0 + spans[at + 3] * unit;
            area.y0 = ground.y0 + spans[at + 4] * unit;
            area.x1 = ground.x0 + spans[at + 5] * unit;
            area.y1 = ground.y0 + spans[at + 6] * unit;
            area.high = ground.high + spans[at + 7];
            areaBox(box, surface, area);
            if (frustum.classifyBox(box[0], box[1], box[2], box[3], box[4], box[5]) < 0) continue;
          }
          ranges.add(spans[at + 1], spans[at + 2]);
        }
      }
      if (ranges.length === 0) continue;

      const program = context.program(EXTRUSION_PROGRAM, {
        ...draw.defines,
        PER_FEATURE: Boolean(data.features),
      });
      if (program !== current) program.use(draw.uniforms, { u_footing: terrain ? FOOTING : 0 });
      current = program;
      program.set({
        ...draw.tileUniforms?.(id),
        u_tile: [ground.x0 - surface.x, ground.y0 - surface.y, unit, pixel],
        u_features: data.features && paint.featureTable(data.features),
        Layers: paint.layerTable(chunk, layers, id.z),
      });
      const geometry = cache.obtain(
        terrain ? mesh : mesh.vertices,
        () => new BuildingGeometry(gpu, { id, mesh }, terrain !== undefined),
      );
      if (terrain) geometry.standOn(terrain.field);
      geometry.drawRanges(ranges);
    }
  }
}
