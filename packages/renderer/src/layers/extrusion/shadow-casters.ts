import { SPAN_STRIDE } from '@alpenglow/buildings';
import { Frustum, areaBox, type Vec3 } from '@alpenglow/projection';
import type { Context } from '../../context.ts';
import type { Frame, SceneLayer } from '../../frame.ts';
import { serialOf, tileHash } from '../../tile-hash.ts';
import { FOOTING, drawBuildings, groundOf, wholeTiles } from './draw-buildings.ts';

export interface ShadowCasters {
  /** The local z of the casters and of the ground around them. */
  heightRange: [number, number];
  /** Changes when they do. */
  revision: string;
  draw(matrix: Float64Array, towardsSun: Vec3): void;
}

const SIZES = ['fill-extrusion-height', 'fill-extrusion-base'];

/** Changes with the zoom only while a layer's heights do. */
function shapeOf({ style }: SceneLayer, zoom: number): unknown {
  return SIZES.map((name) => {
    if (!style.isPerFeature(name)) return style.value(name, { zoom });
    return style.changesWithZoom(name, zoom) ? zoom : 0;
  });
}

/** The buildings that cast in this frame, or nothing when there are none. */
export function shadowCasters(context: Context, frame: Frame): ShadowCasters | undefined {
  const { view, terrain } = frame;
  const { camera, surface } = view;
  const casting = frame.layers.filter(
    ({ layer: { style } }) =>
      style.type === 'fill-extrusion' &&
      style.value<boolean>('fill-extrusion-cast-shadows', camera),
  );
  const groups = [...Map.groupBy(casting, ({ tiles }) => tiles)].map(([{ casters }, members]) => ({
    tiles: wholeTiles(casters),
    layers: members.map(({ layer }) => layer),
  }));
  const tiles = groups.flatMap((group) => group.tiles);
  if (tiles.length === 0) return undefined;

  const heightRange: [number, number] = [Infinity, -Infinity];
  const box = new Float64Array(6);
  let hash = 0;
  for (const tile of tiles) {
    const { spans } = tile.data.buildings!;
    const area = groundOf(frame, tile.id);
    let tallest = 0;
    for (let at = 7; at < spans.length; at += SPAN_STRIDE) tallest = Math.max(tallest, spans[at]);
    area.high += tallest;
    areaBox(box, surface, area);
    heightRange[0] = Math.min(heightRange[0], box[2] - (terrain ? FOOTING : 0));
    heightRange[1] = Math.max(heightRange[1], box[5]);
    const dem = terrain?.field.tileAt(tile.id)?.dem;
    hash += tileHash(tile) + (dem ? serialOf(dem) : 0);
  }
  const shapes = casting.map(({ layer }) => shapeOf(layer, camera.zoom));
  return {
    heightRange,
    revision: JSON.stringify([hash, frame.revision, terrain?.exaggeration, shapes]),
    draw(matrix, towardsSun) {
      const shared = {
        frustum: new Frustum(matrix),
        towardsSun,
        defines: { SPHERE: view.curvature > 0, CASTER: true },
        uniforms: {
          u_matrix: matrix,
          u_surface: surface.uniform,
          u_exaggeration: terrain?.exaggeration ?? 0,
        },
      };
      for (const group of groups) drawBuildings(context, frame, { ...group, ...shared });
    },
  };
}
