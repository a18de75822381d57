import type { Light } from './day-cycle-light.ts';
import { packGround } from './light-uniforms.ts';
import { RADIANS } from './math.ts';
import type { Sun } from './sun-position.ts';

const COLUMNS = 128;
/** Half of the columns hold the sines within this of 0, where the light changes fastest. */
const TWILIGHT = 0.25;

export interface LightTable {
  width: number;
  height: number;
  /** RGBA. Sample it bilinearly. */
  texels: Float16Array;
}

/** The ground's light under every sun, for a view that spans many hours of the day at once. */
export function lightTable(lightUnder: (sun: Sun) => Light): LightTable {
  const texels = new Float16Array(COLUMNS * 16);
  for (let column = 0; column < COLUMNS; column++) {
    const spread = (2 * column) / (COLUMNS - 1) - 1;
    const altitude = Math.asin((TWILIGHT * spread) / (1 + TWILIGHT - Math.abs(spread))) / RADIANS;
    for (const [row, azimuth] of [270, 90].entries()) {
      const packed = packGround(lightUnder({ azimuth, altitude }), altitude);
      texels.set([...packed.slice(0, 3), packed[7]], 4 * (row * COLUMNS + column));
      texels.set([...packed.slice(3, 6), packed[8]], 4 * ((row + 2) * COLUMNS + column));
    }
  }
  return { width: COLUMNS, height: 4, texels };
}

/** Gives the `light` of `groundRadianceUnder`. `sun` is a unit vector: east, north and up. */
export const LIGHT_TABLE_GLSL: string = /* glsl */ `
mat3 lightFromTable(sampler2D table, vec3 sun) {
  float spread = ${1 + TWILIGHT} * sun.z / (abs(sun.z) + ${TWILIGHT});
  // Morning and evening meet along the meridians of noon and midnight.
  float rising = smoothstep(-0.1, 0.1, sun.x);
  vec2 at = vec2(0.5 + spread * ${(COLUMNS - 1) / (2 * COLUMNS)}, 0.125 + 0.25 * rising);
  vec4 ambient = textureLod(table, at, 0.0);
  vec4 direct = textureLod(table, at + vec2(0.0, 0.5), 0.0);
  return mat3(ambient.rgb, direct.rgb, max(sun.z, 0.0), ambient.a, direct.a);
}
`;
