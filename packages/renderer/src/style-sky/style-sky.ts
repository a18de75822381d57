import { drawScreen, type Uniforms } from '@alpenglow/gl';
import { EARTH_RADIUS, HORIZON_PITCH, RADIANS_PER_DEGREE } from '@alpenglow/projection';
import { along, clamp, normalize, scale, type Vec3, type View } from '@alpenglow/projection';
import type { Color } from '@alpenglow/style';
import type { Context } from '../context.ts';
import type { Frame } from '../frame.ts';
import { globeAxes } from '../globe-axes.ts';
import type { Scene } from '../scene-glsl.ts';
import { AIR_HEIGHT, GRADIENT_PROGRAM, HALO_PROGRAM } from './sky-programs.ts';

// A style's root `sky`, by MapLibre's formulas. It shows while the environment has no sky.

const numberOf = ({ rootSky, view }: Frame, name: string): number =>
  rootSky!.value(name, view.camera);

function colorOf({ rootSky, view }: Frame, name: string): number[] {
  const { r, g, b, a } = rootSky!.value<Color>(name, view.camera);
  return [r, g, b, a];
}

/** 0 inside the atmosphere, and 1 from ten times its height. */
function spaceShare({ eyeHeight }: View): number {
  const share = clamp((eyeHeight / EARTH_RADIUS / AIR_HEIGHT - 1) / 9, 0, 1);
  return share * share * (3 - 2 * share);
}

/** How much shows on the sphere of what belongs inside the atmosphere. */
function airShare(frame: Frame): number {
  const space = spaceShare(frame.view);
  return (1 - space) * (1 - space * numberOf(frame, 'atmosphere-blend'));
}

function rayUniforms({ rayBasis, up, eyeHeight }: View): Uniforms {
  return { u_rays: rayBasis, u_viewer: scale(up, 1 + eyeHeight / EARTH_RADIUS) };
}

/** CSS pixels from the centre up to where the plane's sky starts. */
function horizonRise({ camera, focalLength, eyeHeight, floor, far, curvature }: View): number {
  const pitch = camera.pitch * RADIANS_PER_DEGREE;
  const steepest = Math.tan(HORIZON_PITCH * RADIANS_PER_DEGREE - pitch);
  const rise = focalLength * Math.min(0.85 * Math.tan(Math.PI / 2 - pitch), steepest);
  if (curvature || !pitch || eyeHeight <= floor) return rise;
  const groundEnd = (Math.cos(pitch) - (eyeHeight - floor) / far) / Math.sin(pitch);
  return Math.max(rise, focalLength * groundEnd - 1);
}

/** Draws over the cleared canvas, before the ground. */
export function drawSky(context: Context, frame: Frame): void {
  const { view } = frame;
  const { width, height, centerPoint, curvature } = view;
  const rise = horizonRise(view);
  if (curvature ? curvature === 1 && !airShare(frame) : rise > Math.hypot(width, height)) return;
  const roll = view.camera.roll * RADIANS_PER_DEGREE;
  const [x, y] = [-Math.sin(roll), Math.cos(roll)];
  const limb = Math.asin(Math.min(EARTH_RADIUS / (EARTH_RADIUS + view.eyeHeight), 1));
  context.gpu.setState({});
  context.program(GRADIENT_PROGRAM).use(rayUniforms(view), {
    u_skyColor: colorOf(frame, 'sky-color'),
    u_horizonColor: colorOf(frame, 'horizon-color'),
    u_horizon: [x * width, y * height, -x * centerPoint[0] - y * (height - centerPoint[1]) - rise],
    u_globe: [curvature, limb, view.focalLength, airShare(frame)],
    u_depth: Math.max((numberOf(frame, 'sky-horizon-blend') * height) / 2, 1e-6),
  });
  drawScreen(context.gpu);
}

/** The root `light`, as a direction in the local frame. */
function sunOf({ rootLight, view }: Frame): Vec3 {
  const [, azimuth, polar] = rootLight
    .value<number[]>('position', view.camera)
    .map((degrees) => degrees * RADIANS_PER_DEGREE);
  const rays = view.rayBasis;
  const screenAxis = (at: number): Vec3 => normalize([rays[at], rays[at + 1], rays[at + 2]]);
  const [x, y, z] =
    rootLight.value<string>('anchor', view.camera) === 'map'
      ? globeAxes(view)
      : [screenAxis(0), screenAxis(3), scale(view.forward, -1)];
  const level = along(scale(x, Math.sin(azimuth)), y, -Math.cos(azimuth));
  return along(scale(level, Math.sin(polar)), z, -Math.cos(polar));
}

/** Draws the globe's atmosphere over the finished picture. */
export function drawHalo(context: Context, frame: Frame): void {
  const { view } = frame;
  const strength = numberOf(frame, 'atmosphere-blend') * view.curvature * spaceShare(view);
  if (strength === 0) return;
  context.gpu.setState({ blend: 'screen' });
  context
    .program(HALO_PROGRAM)
    .use(rayUniforms(view), { u_sun: sunOf(frame), u_strength: strength });
  drawScreen(context.gpu);
}

/** The depths in metres between which the fog is measured. */
function fogRange({ camera, distance, far, curvature, eyeHeight }: View): number[] {
  const pitch = Math.min(camera.pitch, HORIZON_PITCH) * RADIANS_PER_DEGREE;
  const toSeaLevel = Math.max(distance / 2, distance + camera.elevation / Math.cos(pitch));
  const toLimb = Math.sqrt(Math.max(eyeHeight, 1) * (2 * EARTH_RADIUS + eyeHeight));
  const round = distance < toLimb ? [distance, toLimb] : [toLimb, 2 * toLimb];
  return [toSeaLevel, far].map((flat, end) => flat + (round[end] - flat) * curvature);
}

/** The scene in which the ground gets the sky's fog, if any shows. It comes in from 60° of pitch. */
export function foggedScene(frame: Frame, scene: Scene): Scene | undefined {
  const { view } = frame;
  const start = numberOf(frame, 'fog-ground-blend');
  const opacity =
    clamp((view.camera.pitch - 60) / 10, 0, 1) * (1 + (airShare(frame) - 1) * view.curvature);
  if (start >= 1 || opacity === 0 || scene.defines.FOG) return undefined;
  const colors = [...colorOf(frame, 'fog-color'), ...colorOf(frame, 'horizon-color')];
  return {
    ...scene,
    defines: { ...scene.defines, FOG: true, STYLE_FOG: true },
    uniforms: {
      ...scene.uniforms,
      u_fogAxis: [...view.forward, view.curvature],
      u_fogDepths: [...fogRange(view), start, numberOf(frame, 'horizon-fog-blend')],
      u_fogColors: colors.map((part) => (part * opacity) ** 2.2),
    },
  };
}
