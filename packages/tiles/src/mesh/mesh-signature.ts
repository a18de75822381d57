import type { StyleLayer } from '@alpenglow/style';
import { hasGradient, textureProperties } from '../paint/paint-texture.ts';

/** Paint that shapes a mesh even when it is the same for all features. */
const SHAPING_PAINT =
  /-(translate|antialias|width|offset|height|distance|edge-radius|rounded-roof|ground-radius)$/;

/** Equal for two versions of a layer when a mesh built for one serves the other. */
export function meshSignature(layer: StyleLayer): string {
  const { paint = {}, metadata: _metadata, ...rest } = layer.spec;
  const shaping = Object.entries(paint).filter(
    ([name]) =>
      SHAPING_PAINT.test(name) || (!name.endsWith('-transition') && layer.isPerFeature(name)),
  );
  const ownOutline = Boolean(layer.stated('fill-outline-color'));
  const ownRoof = Boolean(layer.stated('fill-extrusion-roof-color'));
  const textures = [textureProperties(layer, 'line'), hasGradient(layer)];
  return JSON.stringify([rest, shaping, ownOutline, ownRoof, textures]);
}
