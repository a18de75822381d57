import { stepZoom } from '../camera/limits.ts';
import { easeTo, type EaseToOptions } from '../camera/travel.ts';
import { Grip, STEP_DURATION } from './grip.ts';
import type { Switchboard } from './switchboard.ts';

// MapLibre's, in CSS pixels and degrees.
const PAN = 100;
const TURN = 15;
const PITCH = 10;

export const ARROWS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number | undefined> = { '+': 1, '=': 1, '-': -1, _: -1 };

const easing = (time: number): number => time * (2 - time);

/** Arrows pan, and with Shift they turn and pitch. Plus and minus zoom. */
export function pressKey(board: Switchboard, event: KeyboardEvent): void {
  const { keyboard, motion } = board;
  const [x, y] = ARROWS[event.key] ?? [0, 0];
  const steps = (ZOOMS[event.key] ?? 0) * (event.shiftKey ? 2 : 1);
  const turns = event.shiftKey && !steps;
  if (!keyboard.isEnabled() || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!(x || y || steps) || (turns && !keyboard.rotates)) return;
  event.preventDefault();

  const continues = keyboard.isActive();
  if (!continues) motion.stop();
  const offset: [number, number] = [-x * PAN, -y * PAN];
  if (board.freeRoam.isWalking && !turns) {
    const step = { x: offset[0], y: offset[1], zoom: steps };
    new Grip(motion, 'eye').glide(step, STEP_DURATION, event, easing);
  } else {
    const { zoom, bearing, pitch, center } = motion.view.camera;
    let goal: EaseToOptions = { center, offset };
    if (steps) goal = { zoom: stepZoom(zoom, steps, motion.camera.limits) };
    if (turns) goal = { bearing: bearing + x * TURN, pitch: pitch - y * PITCH };
    easeTo(
      motion,
      { ...goal, duration: STEP_DURATION, easing },
      { originalEvent: event },
      continues,
    );
  }
  const { animation } = motion;
  keyboard.isActive = () => Boolean(animation) && motion.animation === animation;
}
