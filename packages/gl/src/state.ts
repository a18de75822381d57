/**
 * `over` composites premultiplied colour. `over-constant-alpha` does the same to the colour, and
 * blends `DrawState.constantAlpha` into the alpha channel as if it were a fourth colour.
 */
export type Blend = 'none' | 'over' | 'over-constant-alpha' | 'add' | 'max';

export interface DrawState {
  blend?: Blend;
  constantAlpha?: number;
  /** `test` passes on less or equal; `write` tests and writes. */
  depth?: 'off' | 'test' | 'write';
  /** Front faces wind counter-clockwise. */
  cull?: 'none' | 'back' | 'front';
  colorWrite?: boolean;
}

const DEFAULTS: Required<DrawState> = {
  blend: 'none',
  constantAlpha: 0,
  depth: 'off',
  cull: 'none',
  colorWrite: true,
};

function toggle(gl: WebGL2RenderingContext, capability: GLenum, on: boolean): void {
  if (on) gl.enable(capability);
  else gl.disable(capability);
}

/** Makes only the calls that differ from `current`, and returns the state now in force. */
export function applyState(
  gl: WebGL2RenderingContext,
  state: DrawState,
  current?: Required<DrawState>,
): Required<DrawState> {
  const next = { ...DEFAULTS, ...state };
  const { blend, constantAlpha, depth, cull, colorWrite } = next;
  if (blend !== current?.blend) {
    toggle(gl, gl.BLEND, blend !== 'none');
    const kept = blend === 'add' ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA;
    const alphaSource = blend === 'over-constant-alpha' ? gl.CONSTANT_ALPHA : gl.ONE;
    gl.blendEquation(blend === 'max' ? gl.MAX : gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.ONE, kept, alphaSource, kept);
  }
  if (constantAlpha !== current?.constantAlpha) gl.blendColor(0, 0, 0, constantAlpha);
  if (depth !== current?.depth) {
    toggle(gl, gl.DEPTH_TEST, depth !== 'off');
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(depth === 'write');
  }
  if (cull !== current?.cull) {
    toggle(gl, gl.CULL_FACE, cull !== 'none');
    gl.cullFace(cull === 'front' ? gl.FRONT : gl.BACK);
  }
  if (colorWrite !== current?.colorWrite) {
    gl.colorMask(colorWrite, colorWrite, colorWrite, colorWrite);
  }
  return next;
}
