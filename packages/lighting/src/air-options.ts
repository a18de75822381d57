/** sRGB in 0..1, not premultiplied. */
export type Rgba = [number, number, number, number];

export interface SkyOptions {
  type: 'atmosphere' | 'gradient';
  quality: 'low' | 'medium' | 'high';
  /** Tints the air's scattering; alpha thins it. */
  atmosphereColor: Rgba;
  /** The same for the haze, which makes the glow around the sun. */
  haloColor: Rgba;
  /** Divides the exposure. */
  luminance: number;
  /** 10 is the usual. */
  sunIntensity: number;
  sunDisc: boolean;
  /** The gradient's two ends. */
  skyColor: Rgba;
  horizonColor: Rgba;
  /** Laid over the horizon's colour, below the horizon. */
  groundColor: Rgba;
  /** The gradient's height, in degrees. */
  horizonBlend: number;
  /** GLSL that defines `vec4 skyColor(vec3 rayDir)`. */
  shader?: string;
}

export interface FogOptions {
  /** Without one, the fog takes the colour of the sky behind it. */
  color?: Rgba;
  highColor: Rgba;
  spaceColor: Rgba;
  /** Where the fog starts and where it is opaque, in camera distances. */
  range: [number, number];
  /** How far up the sky the fog reaches, as the sine of an elevation. */
  horizonBlend: number;
  /** The heights between which the fog thins to nothing. Off unless the second is the greater. */
  verticalRange: [number, number];
  starIntensity: number;
  /** GLSL that defines `applyFog`, `skyFog` and `fogLabelFade`. */
  shader?: string;
}
