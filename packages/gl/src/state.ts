/**
 * `over` composites premultiplied colour. `over-constant-alpha` does the same to the colour, and
 * blends `DrawState.constantAlpha` into the alpha channel as if it were a fourth colour.
 */
export type Blend = 'none' | 'screen' | 'over' | 'over-constant-alpha' | 'add' | 'max';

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
    gl.blendFuncSeparate(
      gl.ONE,
      blend === 'screen' ? gl.ONE_MINUS_SRC_COLOR : kept,
      alphaSource,
      kept,
    );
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

/** Resets the state that `DrawState` does not cover, and that draws and uploads count on. */
export function restoreDefaults(gl: WebGL2RenderingContext): void {
  const { SCISSOR_TEST, STENCIL_TEST, POLYGON_OFFSET_FILL, RASTERIZER_DISCARD } = gl;
  for (const capability of [SCISSOR_TEST, STENCIL_TEST, POLYGON_OFFSET_FILL, RASTERIZER_DISCARD]) {
    gl.disable(capability);
  }
  gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
  gl.frontFace(gl.CCW);
  gl.depthRange(0, 1);
  gl.clearDepth(1);
  for (const name of ['FLIP_Y_WEBGL', 'PREMULTIPLY_ALPHA_WEBGL', 'ROW_LENGTH'] as const) {
    gl.pixelStorei(gl[`UNPACK_${name}`], 0);
  }
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, 0);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  for (let unit = 0; unit < 16; unit++) gl.bindSampler(unit, null);
}
