import type { Context } from '../../context.ts';
import type { LayerPass } from '../../layer-pass.ts';

export function createLabelPass(_context: Context): LayerPass {
  return { draw() {} };
}
