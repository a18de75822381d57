import { EARTH_RADIUS, RADIANS_PER_DEGREE, WORLD_PIXELS } from '@alpenglow/projection';
import { along, dot, scale, type View } from '@alpenglow/projection';
import { EXTENT } from '@alpenglow/tiles';
import { mat4 } from 'gl-matrix';
import { globeAxes } from '../../globe-axes.ts';
import type { CustomRenderMethodInput, ProjectionData } from './custom-layer.ts';
import { SHADER_DATA } from './projection-prelude.ts';

/** From a frame, given by its axes and origin in local metres, to clip space measured in pixels. */
function toClip(view: View, columns: number[][]): Float64Array {
  const matrix = Float64Array.from(columns.flatMap((column, i) => [...column, i === 3 ? 1 : 0]));
  mat4.multiply(matrix, view.matrix, matrix);
  return matrix.map((entry) => entry / view.metresPerPixel);
}

/** `unit` is Mercator per unit of x and y, and `zUnit` is metres per unit of z. */
function planeMatrix(view: View, [x, y, unit]: number[], zUnit: number): Float64Array {
  const { metresPerWorld: metres, x: originX, y: originY } = view.surface;
  return toClip(view, [
    [unit * metres, 0, 0],
    [0, -unit * metres, 0],
    [0, 0, zUnit],
    [(x - originX) * metres, (originY - y) * metres, 0],
  ]);
}

function projectionData(
  view: View,
  square: number[],
  zUnit: number,
  isRound: boolean,
): ProjectionData {
  const [x, y, unit] = square;
  const fallbackMatrix = planeMatrix(view, square, zUnit);
  const axes = globeAxes(view);
  const globe = [...axes.map((axis) => scale(axis, EARTH_RADIUS)), [0, 0, -EARTH_RADIUS]];
  // The plane through the horizon's circle, facing the eye.
  const eye = along([0, 0, 1], view.eye, 1 / EARTH_RADIUS);
  const range = Math.hypot(...eye);
  const [a, b, c] = axes.map((axis) => dot(axis, eye) / range);
  return {
    mainMatrix: isRound ? toClip(view, globe) : fallbackMatrix,
    fallbackMatrix,
    tileMercatorCoords: [x, y, unit, unit],
    clippingPlane: isRound ? [a, b, c, -1 / range] : [0, 0, 0, 0],
    projectionTransition: isRound ? view.curvature : 0,
  };
}

/** What MapLibre gives a custom layer. Its depths agree with those of the view. */
export function renderInput(view: View): CustomRenderMethodInput {
  const { camera, width, height, centerPoint, metresPerPixel } = view;
  const isRound = view.curvature > 0;
  const [nearZ, farZ] = [view.near / metresPerPixel, view.far / metresPerPixel];
  const fov = camera.fov * RADIANS_PER_DEGREE;
  const projectionMatrix = new Float64Array(16);
  mat4.perspective(projectionMatrix, fov, width / height, nearZ, farZ);
  projectionMatrix.set([1 - (2 * centerPoint[0]) / width, (2 * centerPoint[1]) / height - 1], 8);
  const zUnit = isRound ? 1 : view.surface.metresPerWorld;
  const whole = projectionData(view, [0, 0, 1], zUnit, isRound);
  const pixel = 1 / (WORLD_PIXELS * 2 ** camera.zoom);
  return {
    nearZ,
    farZ,
    fov,
    projectionMatrix,
    modelViewProjectionMatrix: isRound ? whole.mainMatrix : planeMatrix(view, [0, 0, pixel], 1),
    shaderData: isRound ? SHADER_DATA.globe : SHADER_DATA.plane,
    defaultProjectionData: whole,
    getProjectionData({ tileID, applyGlobeMatrix = true }) {
      const { x = 0, y = 0, z = 0 } = tileID?.canonical ?? {};
      const square = [x / 2 ** z + (tileID?.wrap ?? 0), y / 2 ** z, 2 ** -z / EXTENT];
      const data = projectionData(view, square, 1, isRound);
      return applyGlobeMatrix ? data : { ...data, projectionTransition: 0 };
    },
  };
}
