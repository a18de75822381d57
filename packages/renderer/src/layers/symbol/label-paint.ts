import { PAINT, paintValues, translationOf, type PartName } from '@alpenglow/labels';
import type { Camera } from '@alpenglow/projection';
import type { SceneLayer } from '../../frame.ts';

/** Texels in the row of a layer's text or icons. */
export const PAINT_ROW_TEXELS = 6;

/** A row of `LABEL_PAINT_GLSL`. Features have their own values for `paintZoom` and the next. */
export function paintRow(
  { style, defaultEmissive }: SceneLayer,
  part: PartName,
  camera: Camera,
  paintZoom: number,
): number[] {
  const [color, halo, ...numbers] = PAINT[part].map((name) =>
    style.isPerFeature(name) ? style.progress(name, camera.zoom, paintZoom) : -1,
  );
  const emissive = `${part}-emissive-strength`;
  // The app's own data keeps its colours at night, and so does a layer that says how it glows.
  const adapts = !defaultEmissive && style.stated(emissive) === undefined;
  return [
    ...paintValues(style, part, camera),
    ...numbers,
    color,
    halo,
    ...translationOf(style, part, camera),
    style.value(emissive, camera),
    Number(adapts),
    style.value(`${part}-occlusion-opacity`, camera),
    0,
  ];
}

export const LABEL_PAINT_GLSL: string = /* glsl */ `
uniform sampler2D u_paint;

struct Paint {
  // Premultiplied.
  vec4 color;
  vec4 halo;
  // The size, the opacity, and the halo's width and blur.
  vec4 numbers;
  vec2 translation;
  // The emissive strength, 1 if the colours adapt to the night, and the opacity behind buildings.
  vec4 scene;
};

vec4 paintTexel(int row, int index) {
  return texelFetch(u_paint, ivec2(index, row), 0);
}

// A negative progress says that all features share the layer's value.
vec4 ownValue(int at, vec4 progress, vec4 ofLayer) {
  return mix(mix(record(at), record(at + 3), progress), ofLayer, lessThan(progress, vec4(0.0)));
}

Paint readPaint(int row, int own) {
  vec4 rest = paintTexel(row, 4);
  Paint paint = Paint(
    paintTexel(row, 0), paintTexel(row, 1), paintTexel(row, 2), rest.zw, paintTexel(row, 5)
  );
  if (own > 0) {
    paint.color = ownValue(own, rest.xxxx, paint.color);
    paint.halo = ownValue(own + 1, rest.yyyy, paint.halo);
    paint.numbers = ownValue(own + 2, paintTexel(row, 3), paint.numbers);
  }
  return paint;
}
`;
