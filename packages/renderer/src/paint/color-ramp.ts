import { Texture } from '@alpenglow/gl';
import type { Color, Scope, StyleLayer } from '@alpenglow/style';
import type { Context } from '../context.ts';
import { rampStops } from './ramp-stops.ts';

/** Reads the texture that `colorRamp` makes. */
export const RAMP_GLSL: string = /* glsl */ `
// A row of inputs, each beside the next, and a row of premultiplied colours.
uniform sampler2D u_ramp;

vec4 rampAt(float value) {
  int low = 0;
  for (int span = textureSize(u_ramp, 0).x - 1; span > 1; span -= span / 2) {
    int middle = low + span / 2;
    if (texelFetch(u_ramp, ivec2(middle, 0), 0).x <= value) low = middle;
  }
  vec2 ends = texelFetch(u_ramp, ivec2(low, 0), 0).xy;
  float share = clamp((value - ends.x) / max(ends.y - ends.x, 1e-30), 0.0, 1.0);
  return mix(texelFetch(u_ramp, ivec2(low, 1), 0), texelFetch(u_ramp, ivec2(low + 1, 1), 0), share);
}
`;

/** WebGL2's smallest limit on a texture's side. */
const MAX_STOPS = 2048;

/** By layer type: the ramp's property, what its expression reads, and the range of that. */
const RAMPS = {
  line: ['line-gradient', 'lineProgress', [0, 1]],
  heatmap: ['heatmap-color', 'heatmapDensity', [0, 1]],
  'color-relief': ['color-relief-color', 'elevation', [-12_000, 10_000]],
} as const;

/** Numbers that stand for the default `heatmap-color`'s stops. */
const TENTHS = Array.from({ length: 10 }, (_, tenth) => tenth / 10);

/** The colour ramp of a line, heatmap or color-relief layer, for `u_ramp`. */
export function colorRamp({ cache, gpu }: Context, layer: StyleLayer): Texture {
  return cache.obtain(layer, () => {
    const [property, input, range] = RAMPS[layer.type as keyof typeof RAMPS];
    const stops = rampStops(layer.stated(property) ?? TENTHS, range, (value) => {
      const color = layer.value<Color | null>(property, { zoom: 0, [input]: value } as Scope);
      return color ? [color.r, color.g, color.b, color.a] : [0, 0, 0, 0];
    }).slice(0, MAX_STOPS);
    // MapLibre reads a smooth ramp from a table of 256, between the outer texels' centres.
    const isTabled = range[1] === 1 && Object(layer.stated(property))[0] !== 'step';
    if (isTabled) for (const stop of stops) stop[0] = (stop[0] * 255 + 0.5) / 256;
    const inputs = stops.flatMap(([at], index) => [at, stops[index + 1]?.[0] ?? at, 0, 0]);
    const texture = new Texture(gpu, { format: 'RGBA32F', width: stops.length, height: 2 });
    texture.write(new Float32Array([...inputs, ...stops.flatMap((stop) => stop.slice(1))]));
    return texture;
  });
}
