import type { Context } from './context.ts';
import type { LayerPass } from './layer-pass.ts';
import { CirclePass } from './layers/circle/circle-pass.ts';
import type { ExtrusionPass } from './layers/extrusion/extrusion-pass.ts';
import { LabelPass } from './layers/symbol/label-pass.ts';
import { rareParts } from './rare-parts.ts';
import type { ShadeTextures } from './surface/shade-textures.ts';

/** The pass of each layer type that does not lie on the ground. */
export function createLayerPasses(
  context: Context,
  extrusions: ExtrusionPass,
  shades: ShadeTextures,
): Map<string, LayerPass> {
  return new Map<string, LayerPass>([
    ['circle', new CirclePass(context)],
    [
      'custom',
      {
        follow: (frame) => rareParts.custom?.prerender(context, frame),
        draw: (frame, layers) => rareParts.custom?.render(context, frame, layers),
      },
    ],
    ['fill-extrusion', extrusions],
    [
      'bridge',
      {
        draw: (frame, layers, scene) =>
          rareParts.bridges?.drawBridges(context, frame, {
            layers: layers.map(({ layer }) => layer),
            scene,
            shades,
          }),
      },
    ],
    [
      'raised line',
      {
        follow: (frame) => rareParts.raised?.followTerrain(context, frame),
        draw: (frame, layers, scene) =>
          rareParts.raised?.drawRaised({ context, frame, scene, shades }, layers),
      },
    ],
    ['symbol', new LabelPass(context)],
  ]);
}
