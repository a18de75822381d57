import { Program, Texture, drawScreen, type Gpu, type Uniforms } from '@alpenglow/gl';
import {
  RADIANS,
  groundRadiance,
  mapRgb,
  mix,
  smoothstep,
  starFrame,
  sunDirection,
} from '@alpenglow/lighting';
import type { Light, Rgb, Sun } from '@alpenglow/lighting';
import type { CustomShaders } from './custom/custom-shaders.ts';
import { fogShape } from './fog-shape.ts';
import type { FogOptions, SkyOptions, SkyView } from './options.ts';
import { dot } from './planet.ts';
import { THINNEST, skyFrame } from './sky-frame.ts';
import { FIRST_STAR, SKY_PROGRAM } from './sky-program.ts';
import { COLUMNS, ROWS, rowsUpTo, skyTable } from './sky-table.ts';
import type { SkyTable, SkyTableOptions } from './sky-table.ts';

export interface AtmosphereOptions {
  view: SkyView;
  /** Without one, it is day and no sun shows. */
  sun?: Sun & { date?: Date };
  /** With the sun's date, it turns the stars. */
  center?: readonly [lng: number, lat: number];
  /** Lights the colours that `sky` and `fog` state. */
  light?: Light;
  sky: SkyOptions | false;
  fog: FogOptions | false;
}

const NO_SUN: Sun = { azimuth: 0, altitude: 90 };
const NO_FOG: Uniforms = { u_fogStrength: [0, 0, 0] };

/** Stars belong to the sky, so they stay when the fog is off. */
const STARS_WITHOUT_FOG = 0.6;

/** About as many as the naked eye sees over the whole sphere. */
const STAR_COUNT = 9000;

/** In NDC, for ground that ends a little short of the horizon. */
const MARGIN = 0.05;

/** Draws the sky, and holds the uniforms of the fog that matches it. */
export class Atmosphere {
  /** For `FOG_GLSL`. `update` replaces it. */
  fogUniforms: Uniforms;
  readonly #gpu: Gpu;
  readonly #table: Texture;
  #tableKey = '';
  #tableRows = 0;
  #sky!: SkyTable;
  #drawsStars = false;
  #program: Program | undefined;
  #skyUniforms: Uniforms | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#table = new Texture(gpu, {
      format: 'RGBA16F',
      width: COLUMNS,
      height: ROWS,
      filter: 'linear',
    });
    this.fogUniforms = { ...NO_FOG, u_skyTable: this.#table };
  }

  /** Call before a frame's draws. It binds no target and draws nothing. */
  update({ view, sun, light, sky, fog, center = [0, 0] }: AtmosphereOptions): void {
    this.#skyUniforms = undefined;
    if (!sky && !fog) {
      this.fogUniforms = { ...NO_FOG, u_skyTable: this.#table };
      return;
    }
    const { up, eyeHeight, curvature, horizonNdcY } = view;
    const frame = skyFrame(eyeHeight, curvature);
    const towardsSun = sunDirection(sun ?? NO_SUN);
    const sine = dot(towardsSun, up);
    const level = mapRgb(towardsSun, (part, axis) => part - sine * up[axis]);
    const cosine = Math.hypot(...level);
    const sunElevation = Math.atan2(sine, cosine) + frame.dip;

    // Inputs are rounded to steps too small to see, so that most frames keep the table.
    const height = Math.max(0, curvature ? eyeHeight : Math.min(eyeHeight, THINNEST));
    const { highColor, spaceColor, horizonBlend, shader } = fog || {};
    // A custom fog lays its own colour over the sky.
    const color = fog && !shader ? fog.color : undefined;
    // From above a bank of fog, the sky is clear almost to the horizon.
    const [low, high] = fog ? fog.verticalRange : [0, 0];
    const aboveBank = high > low ? smoothstep(low, 2 * high - low, eyeHeight) : 0;
    const statesColor =
      color || highColor?.[3] || (sky && (sky.type === 'gradient' || sky.groundColor[3]));
    const radiance: Rgb =
      statesColor && sun && light ? groundRadiance(light, sun.altitude) : [1, 1, 1];
    // A custom shader may look anywhere.
    const isCustom = shader || (sky && sky.shader);
    const rows = isCustom ? ROWS : rowsUpTo((highestSine(view) - frame.bottom) / frame.span);
    this.#updateTable(rows, {
      eyeHeight: 2 ** roundTo(Math.log2(height + 2048), 1 / 32) - 2048,
      curvature: roundTo(curvature, 1 / 64),
      sunElevation: roundTo(sunElevation, 0.05 * RADIANS),
      radiance: mapRgb(radiance, (value) => roundTo(value, 1 / 256)),
      aboveBank: roundTo(aboveBank, 1 / 32),
      sky: sky || undefined,
      fog: { color, highColor, spaceColor, horizonBlend },
    });

    this.fogUniforms = {
      u_skyTable: this.#table,
      u_skyUp: [up[0], up[1], up[2], frame.bottom],
      u_skyBearing: [...mapRgb(level, (part) => part / (cosine || 1)), 1 / frame.span],
      u_fogHaze: this.#sky.haze,
      ...(fog ? fogShape(view, fog) : NO_FOG),
    };
    if (!sky) return;
    // Compiled now, so that the frame in which the sky comes into view does not wait.
    this.#program ??= new Program(this.#gpu, SKY_PROGRAM);
    if (horizonNdcY >= 1) return;
    const stars = fog ? fog.starIntensity : STARS_WITHOUT_FOG;
    this.#skyUniforms = {
      u_rayBasis: view.rayBasis,
      u_bottom: horizonNdcY - MARGIN,
      u_sunDir: towardsSun,
      u_sunDisc: sun && sky.sunDisc ? sunDisc(sunElevation / RADIANS, frame.orbit) : [0, 0, 0, 0],
      u_stars: [4 * stars, Math.max(3, this.#gpu.gl.drawingBufferHeight / 300)],
      u_starFrame: starFrame(sun?.date, ...center),
    };
    this.#drawsStars = stars > 0 && this.#sky.starry && !sky.shader;
  }

  #updateTable(rows: number, options: SkyTableOptions): void {
    const key = JSON.stringify(options);
    const isSame = key === this.#tableKey;
    if (isSame && rows <= this.#tableRows) return;
    // A camera that has begun to look up is likely to go on.
    this.#tableRows = isSame ? ROWS : rows;
    this.#sky = skyTable(options, this.#tableRows);
    this.#table.write(new Uint16Array(this.#sky.texels.buffer));
    this.#tableKey = key;
  }

  /** Draws into the bound target, wherever its depth is still at the far plane. */
  drawSky(custom?: CustomShaders): void {
    if (!this.#skyUniforms) return;
    this.#gpu.setState({ depth: 'test' });
    const program = custom?.skyProgram() ?? this.#program!;
    program.use(this.fogUniforms, this.#skyUniforms, custom?.uniforms ?? {});
    drawScreen(this.#gpu);
    const { gl } = this.#gpu;
    if (this.#drawsStars) gl.drawArrays(gl.POINTS, FIRST_STAR, STAR_COUNT);
  }

  destroy(): void {
    this.#table.destroy();
    this.#program?.destroy();
  }
}

/** Of the elevation of the highest ray on screen, or a little less. */
function highestSine({ rayBasis: m, up }: SkyView): number {
  let highest = -1;
  for (let point = 0; point < 9; point++) {
    const [x, y] = [(point % 3) - 1, Math.floor(point / 3) - 1];
    const ray = [0, 1, 2].map((axis) => m[axis] * x + m[3 + axis] * y + m[6 + axis]);
    highest = Math.max(highest, dot(ray, up) / Math.hypot(...ray));
  }
  return highest;
}

/** The sun whitens over the first degrees of its climb, and its glow goes once it has set. */
function sunDisc(degreesUp: number, orbit: number): number[] {
  const whiteness = Math.max(smoothstep(-6, 14, degreesUp), orbit);
  return [1, mix(0.4, 0.98, whiteness), 0.92 * whiteness, smoothstep(-2, -0.3, degreesUp)];
}

function roundTo(value: number, step: number): number {
  return Math.round(value / step) * step;
}
