import { tileAffects } from '@alpenglow/elevation';
import { drawScreen, type Uniforms } from '@alpenglow/gl';
import { RADIANS_PER_DEGREE, type TileId } from '@alpenglow/projection';
import type { Color } from '@alpenglow/style';
import type { Context } from '../../context.ts';
import type { Frame, FrameLayer, SceneLayer, SourceTiles } from '../../frame.ts';
import type { Scene } from '../../scene-glsl.ts';
import { ScreenTarget } from '../../screen-target.ts';
import type { ShadeTextures } from '../../surface/shade-textures.ts';
import { BuildingGeometry } from './building-geometry.ts';
import { drawBuildings, wholeTiles } from './draw-buildings.ts';
import { COMPOSITE_PROGRAM } from './extrusion-program.ts';

const OPACITY = 'fill-extrusion-opacity';

interface Group {
  layers: SceneLayer[];
  tiles: SourceTiles;
  isOpaque: boolean;
}

export function isExtrusion({ layer }: FrameLayer): boolean {
  return layer.style.type === 'fill-extrusion';
}

/** Neighbouring opaque layers of a source draw together. A translucent one draws alone. */
function groupsOf(layers: readonly FrameLayer[], zoom: number): Group[] {
  const groups: Group[] = [];
  for (const { layer, tiles } of layers.filter(isExtrusion)) {
    const opacity = layer.style.isPerFeature(OPACITY) ? NaN : layer.style.value(OPACITY, { zoom });
    if (opacity === 0) continue;
    const isOpaque = opacity === 1;
    const last = groups.at(-1);
    if (isOpaque && last?.isOpaque && last.tiles === tiles) last.layers.push(layer);
    else groups.push({ layers: [layer], tiles, isOpaque });
  }
  return groups;
}

function rootLightUniforms({ rootLight, view: { camera } }: Frame): Uniforms {
  const [radius, azimuth, polar] = rootLight.value<number[]>('position', camera);
  const followsScreen = rootLight.value<string>('anchor', camera) === 'viewport';
  const turn = (azimuth + (followsScreen ? camera.bearing : 0)) * RADIANS_PER_DEGREE;
  const tilt = polar * RADIANS_PER_DEGREE;
  const level = radius * Math.sin(tilt);
  const { r, g, b } = rootLight.value<Color>('color', camera);
  return {
    u_lightPosition: [level * Math.sin(turn), level * Math.cos(turn), radius * Math.cos(tilt)],
    u_lightColor: [r, g, b, rootLight.value('intensity', camera)],
  };
}

/** Draws fill-extrusion layers to the canvas. */
export class ExtrusionPass {
  readonly #context: Context;
  readonly #shades: ShadeTextures;
  readonly #translucent: ScreenTarget;

  constructor(context: Context, shades: ShadeTextures) {
    this.#context = context;
    this.#shades = shades;
    this.#translucent = new ScreenTarget(context.gpu, { depth: true });
  }

  /** Call in every frame, so that buildings follow the terrain under them. */
  follow({ terrain }: Frame): void {
    if (!terrain?.changed.length) return;
    for (const geometry of this.#context.cache.all(BuildingGeometry)) {
      if (terrain.changed.some((id) => tileAffects(id, geometry.id))) geometry.standsOn = undefined;
    }
  }

  draw(frame: Frame, layers: readonly FrameLayer[], scene: Scene): void {
    const context = this.#context;
    const { gpu } = context;
    const { view, terrain } = frame;
    const shared = {
      frustum: view.frustum,
      defines: scene.defines,
      uniforms: scene.defines.LIT
        ? scene.uniforms
        : { ...scene.uniforms, ...rootLightUniforms(frame) },
      tileUniforms: scene.defines.LIT
        ? (id: TileId) => ({
            u_shadeWindow: this.#shades.windowOf(terrain?.shade.containing(id), id),
          })
        : undefined,
    };
    const canBeHidden =
      Boolean(terrain) || view.curvature > 0 || frame.layers.filter(isExtrusion).length > 1;

    for (const { layers: members, tiles: source, isOpaque } of groupsOf(layers, view.camera.zoom)) {
      const tiles = wholeTiles(source.visible);
      if (tiles.length === 0) continue;
      // Translucent buildings keep their nearest surface in a target, which is then blended once.
      const target = isOpaque ? undefined : this.#translucent.bind();
      if (target) gpu.clear({ color: [0, 0, 0, 0], depth: true });
      gpu.setState({ depth: 'write', cull: 'back' });
      drawBuildings(context, frame, { ...shared, layers: members, tiles });
      if (!target) continue;

      gpu.bindCanvas();
      gpu.setState({ blend: 'over', depth: canBeHidden ? 'write' : 'off' });
      const composite = context.program(COMPOSITE_PROGRAM, { DEPTH: canBeHidden });
      composite.use({ u_color: target.color, u_depth: target.depth });
      drawScreen(gpu);
    }
  }
}
