import { RADIANS, luminance, mix, saturate, smoothstep, type Rgb } from '@alpenglow/lighting';
import type { FogOptions, Rgba, SkyOptions } from './options.ts';
import { scatterRow } from './scatter-row.ts';
import { THINNEST, skyFrame } from './sky-frame.ts';

export const COLUMNS = 24;
export const ROWS = 36;

/** Everything that the table depends on. */
export interface SkyTableOptions {
  eyeHeight: number;
  curvature: number;
  /** Radians above the horizon. */
  sunElevation: number;
  /** Without one, the fog still needs a sky to take its colour from. */
  sky?: SkyOptions;
  fog: Partial<Pick<FogOptions, 'color' | 'highColor' | 'spaceColor' | 'horizonBlend'>>;
  /** What the scene's light multiplies stated colours by. */
  radiance: Rgb;
  /** 1 where the eye has left a bank of fog below it. */
  aboveBank?: number;
}

export interface SkyTable {
  /** sRGB, and in alpha how well stars show. Row 0 is below the horizon, and row 1 on it. */
  texels: Float16Array;
  /** The colour of thin fog. */
  haze: Rgb;
  /** Whether stars show anywhere. */
  starry: boolean;
}

const CLEAR: Rgba = [0, 0, 0, 0];

/** About 8° up, where the sky is as blue as the air before a near ridge. */
const HAZE_ROW = 14;

/** The rows that it takes to show the sky up to a share of the table's span. */
export function rowsUpTo(rise: number): number {
  return Math.min(Math.ceil(Math.sqrt(Math.max(rise, 0)) * (ROWS - 2)) + 4, ROWS);
}

/**
 * The sky in every direction, with every stated colour laid over it. `SKY_GLSL` reads it. A map
 * seldom looks far up, so only the first `rows` are simulated, and the rest repeat the last.
 */
export function skyTable(options: SkyTableOptions, rows: number = ROWS): SkyTable {
  const { sky, fog, radiance, sunElevation, aboveBank = 0 } = options;
  const { color = CLEAR, highColor = CLEAR, spaceColor = CLEAR, horizonBlend = 0 } = fog;
  const frame = skyFrame(options.eyeHeight, options.curvature);
  const cosines = Array.from({ length: COLUMNS }, (_, i) => 1 - 2 * (i / (COLUMNS - 1)) ** 4);
  const rowOptions = { frame, sky, sunElevation, cosines };
  const lit = (stated: Rgba): number[] => stated.map((value, c) => value * (radiance[c] ?? 1));
  const reach = Math.max(horizonBlend * mix(1, 0.12, aboveBank), 5e-4);
  const texels = new Float16Array(4 * COLUMNS * ROWS);
  const haze: Rgb = [0, 0, 0];
  let starry = false;

  for (let row = 0; row < ROWS; row++) {
    if (row >= rows && row !== HAZE_ROW) continue;
    const rise = frame.span * (Math.max(row - 1, 0) / (ROWS - 2)) ** 2;
    const elevation = Math.asin(Math.min(frame.bottom + rise, 1)) + frame.dip;
    const { colors, opacity } = scatterRow(elevation, rowOptions);
    // Stated colours belong to the air, so from orbit they end where it does.
    const air = mix(1, saturate(opacity * 4), smoothstep(THINNEST, 20_000, frame.height));
    const high = 1 - Math.exp(-elevation / (Math.PI * (0.0005 + 0.2495 * horizonBlend)));
    const fogged = air * Math.exp(-3 * (Math.sin(elevation) / reach) ** 2);
    const veil = [0, 0, 0, 0];
    if (sky?.type === 'gradient') cover(veil, lit(gradientAt(elevation, sky)), air);
    cover(veil, lit(highColor), air * high);
    cover(veil, spaceColor, Math.max(smoothstep(0.35, 1, elevation / (Math.PI / 2)), 1 - air));
    cover(veil, lit(color), fogged);
    if (sky && row === 0) cover(veil, lit(sky.groundColor), 1);
    const clearness = (1 - opacity) * (1 - fogged * color[3]);

    for (let column = 0; column < COLUMNS; column++) {
      const shown = colors[column];
      const texel = 4 * (row * COLUMNS + column);
      const darkness = 1 - smoothstep(0.15, 0.27, luminance(shown));
      for (let c = 0; c < 3; c++) {
        texels[texel + c] = shown[c] = shown[c] * (1 - veil[3]) + veil[c];
        if (row === HAZE_ROW) haze[c] += shown[c] / COLUMNS;
      }
      texels[texel + 3] = clearness * darkness;
      starry ||= darkness > 0;
    }
  }
  const length = 4 * COLUMNS;
  for (let row = rows; row < ROWS; row++) {
    texels.copyWithin(row * length, (rows - 1) * length, rows * length);
  }
  return { texels, starry, haze: fog.color ? (lit(color).slice(0, 3) as Rgb) : haze };
}

function gradientAt(elevation: number, { horizonColor, skyColor, horizonBlend }: SkyOptions): Rgba {
  const share = saturate(elevation / (horizonBlend * RADIANS + 1e-6));
  return horizonColor.map((value, c) => mix(value, skyColor[c], share)) as Rgba;
}

/** Lays a straight-alpha colour over a premultiplied one. */
function cover(under: number[], color: number[], weight: number): void {
  for (let c = 0; c < 4; c++) under[c] = mix(under[c], c < 3 ? color[c] : 1, color[3] * weight);
}
