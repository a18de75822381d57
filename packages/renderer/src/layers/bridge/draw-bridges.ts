import type { Uniforms } from '@alpenglow/gl';
import { WORLD_PIXELS, areaBox } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import type { Context } from '../../context.ts';
import type { Frame, SceneLayer } from '../../frame.ts';
import { chunkOf } from '../../paint/paint-tables.ts';
import { emissiveOf } from '../../paint/write-row.ts';
import type { Scene } from '../../scene-glsl.ts';
import type { ShadeTextures } from '../../surface/shade-textures.ts';
import { widthScale } from '../vector/draw-vectors.ts';
import { isSpanning } from './bridge-frame.ts';
import { DeckGeometry } from './deck-geometry.ts';
import { DECK_PROGRAM } from './deck-program.ts';

export { Decks } from './decks.ts';

/** Pixels by which a deck comes nearer, so that the terrain's mesh does not cut its ends. */
const CLEARANCE = 5;
/** Steps in a zoom level at which the width of a deck's shadow is brought up to date. */
const SHADOW_ZOOM_STEPS = 4;

interface DeckDraw {
  layers: readonly SceneLayer[];
  part: 'slabs' | 'strokes';
  defines: Record<string, boolean>;
  uniforms: Uniforms;
  shades?: ShadeTextures;
}

function drawDecks(
  context: Context,
  frame: Frame,
  { layers, part, shades, ...draw }: DeckDraw,
): void {
  const { gpu, cache, paint, ranges } = context;
  const { view, terrain } = frame;
  const { zoom } = view.camera;
  const pixel = widthScale(view) / (WORLD_PIXELS * 2 ** zoom);
  for (const tile of frame.decks!.tiles) {
    const { id, data } = tile;
    const size = 2 ** -id.z;
    const geometry = cache.obtain(tile, () => new DeckGeometry(gpu, tile));
    const built = layers.flatMap(
      ({ style }) => (geometry.parts.has(style.id) && data.layers!.get(style.id)) || [],
    );
    const keyOf = (layer: SceneLayer): string =>
      `${chunkOf(layer.rows[0].row)} ${emissiveOf(layer, zoom)}`;
    for (const members of Map.groupBy(built, keyOf).values()) {
      for (const { style } of members) ranges.add(...geometry.parts.get(style.id)![part]);
      context
        .program(DECK_PROGRAM, { ...draw.defines, PER_FEATURE: Boolean(data.features) })
        .use(draw.uniforms, {
          u_tile: [
            id.x * size - view.surface.x,
            id.y * size - view.surface.y,
            size / EXTENT,
            pixel,
          ],
          u_wholeZoomPixels: (WORLD_PIXELS * 2 ** Math.floor(zoom) * size) / EXTENT,
          u_emissive: emissiveOf(members[0], zoom),
          u_shadeWindow: shades?.windowOf(terrain!.shade.containing(id), id),
          u_features: data.features && paint.featureTable(data.features),
          Layers: paint.layerTable(chunkOf(members[0].rows[0].row), members, tile.zoom),
          u_atlas: paint.atlas.texture,
        });
      geometry.drawRanges(ranges);
    }
  }
}

export function drawBridges(
  context: Context,
  frame: Frame,
  { layers, scene, shades }: { layers: readonly SceneLayer[]; scene: Scene; shades: ShadeTextures },
): void {
  const { near, focalLength } = frame.view;
  for (const part of ['slabs', 'strokes'] as const) {
    const isSlab = part === 'slabs';
    context.gpu.setState(
      isSlab ? { depth: 'write', cull: 'back' } : { depth: 'test', cull: 'back', blend: 'over' },
    );
    const u_deck = [Number(isSlab), (2 * near * CLEARANCE) / focalLength, 1 / focalLength];
    drawDecks(context, frame, {
      layers,
      part,
      shades,
      defines: scene.defines,
      uniforms: { ...scene.uniforms, u_deck },
    });
  }
}

export interface DeckCasters {
  /** In local z. */
  heightRange: [number, number];
  revision: string;
  draw(matrix: Float64Array): void;
}

/** Nothing where no bridge is in view. */
export function deckCasters(context: Context, frame: Frame): DeckCasters | undefined {
  const { view, terrain, decks } = frame;
  if (!terrain || !decks?.tiles.length) return undefined;
  const heightRange: [number, number] = [Infinity, -Infinity];
  for (const { id, highest } of decks.tiles) {
    const size = 2 ** -id.z;
    const [low, high] = terrain.field.range(id).map((height) => height * terrain.exaggeration);
    const square = {
      x0: id.x * size,
      y0: id.y * size,
      x1: (id.x + 1) * size,
      y1: (id.y + 1) * size,
    };
    const box = areaBox(new Float64Array(6), view.surface, {
      ...square,
      low,
      high: Math.max(high, highest * terrain.exaggeration),
    });
    heightRange[0] = Math.min(heightRange[0], box[2]);
    heightRange[1] = Math.max(heightRange[1], box[5] + 1);
  }
  const layers = frame.layers.map(({ layer }) => layer).filter((layer) => isSpanning(layer, frame));
  return {
    heightRange,
    revision: `${decks.revision} ${Math.round(view.camera.zoom * SHADOW_ZOOM_STEPS)}`,
    draw(u_matrix) {
      const uniforms = {
        u_matrix,
        u_surface: view.surface.uniform,
        u_exaggeration: terrain.exaggeration,
        u_deck: [1, 0, 0],
      };
      drawDecks(context, frame, {
        layers,
        part: 'slabs',
        defines: { SPHERE: view.curvature > 0 },
        uniforms,
      });
    },
  };
}
