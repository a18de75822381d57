import type { ControlApi } from '../api/control-api.ts';
import { create, mark } from './dom.ts';

/** In milliseconds, before it starts to fade. */
const SHOWN_FOR = 100;

/** Tells a user whose gesture was left to the page how to move the map. */
export function hintAtCooperation(map: ControlApi, container: HTMLElement): void {
  let screen: HTMLElement | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  map.on('cooperativegestureprevented', ({ gestureType }) => {
    const hint = (screen ??= create('div', 'cooperative-gesture-screen', container));
    const isTouch = gestureType === 'touch_pan';
    const device = isTouch ? 'Mobile' : navigator.userAgent.includes('Mac') ? 'Mac' : 'Windows';
    const message = create('div', isTouch ? 'mobile-message' : 'desktop-message');
    message.textContent = map._getUIString(`CooperativeGesturesHandler.${device}HelpText`);
    hint.ariaHidden = 'true';
    hint.replaceChildren(message);
    mark(hint, { show: true });
    clearTimeout(timer);
    timer = setTimeout(() => mark(hint, { show: false }), SHOWN_FOR);
  });
  map.on('remove', () => screen?.remove());
}
