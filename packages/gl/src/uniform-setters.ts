import type { Texture } from './texture.ts';

export type Setter = (value: never) => void;

/** Uploads bind on the active unit, so they get one that no program samples. */
const UPLOAD_UNIT = 15;

/** A setter that calls GL only when the value has changed. Nothing for a sampler. */
export function valueSetter(
  gl: WebGL2RenderingContext,
  { type, size }: WebGLActiveInfo,
  location: WebGLUniformLocation,
): Setter | undefined {
  const kinds: Record<GLenum, [length: number, send: (values: never) => void]> = {
    [gl.FLOAT]: [1, (values) => gl.uniform1fv(location, values)],
    [gl.FLOAT_VEC2]: [2, (values) => gl.uniform2fv(location, values)],
    [gl.FLOAT_VEC3]: [3, (values) => gl.uniform3fv(location, values)],
    [gl.FLOAT_VEC4]: [4, (values) => gl.uniform4fv(location, values)],
    [gl.FLOAT_MAT3]: [9, (values) => gl.uniformMatrix3fv(location, false, values)],
    [gl.FLOAT_MAT4]: [16, (values) => gl.uniformMatrix4fv(location, false, values)],
    [gl.INT]: [1, (values) => gl.uniform1iv(location, values)],
    [gl.BOOL]: [1, (values) => gl.uniform1iv(location, values)],
    [gl.INT_VEC2]: [2, (values) => gl.uniform2iv(location, values)],
  };
  if (!kinds[type]) return undefined;
  const [length, send] = kinds[type];
  const isWhole = type === gl.INT || type === gl.BOOL || type === gl.INT_VEC2;
  // Starts at zero, as the uniform does. A browser reads no other kind of array as quickly.
  const held = new (isWhole ? Int32Array : Float32Array)(length * size);
  return (value: number | ArrayLike<number>) => {
    const isNumber = typeof value === 'number';
    let hasChanged = false;
    for (let i = (isNumber ? 1 : Math.min(value.length, held.length)) - 1; i >= 0; i--) {
      const before = held[i];
      held[i] = isNumber ? value : value[i];
      if (held[i] !== before) hasChanged = true;
    }
    if (hasChanged) send(held as never);
  };
}

export function samplerSetter(
  gl: WebGL2RenderingContext,
  location: WebGLUniformLocation,
  unit: number,
): Setter {
  gl.uniform1i(location, unit);
  return (texture: Texture) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(texture.target, texture.handle);
    gl.activeTexture(gl.TEXTURE0 + UPLOAD_UNIT);
  };
}
