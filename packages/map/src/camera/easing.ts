import unitBezier from '@mapbox/unitbezier';

export type Easing = (time: number) => number;

/** CSS's `ease`. */
export const EASE: Easing = unitBezier(0.25, 0.1, 0.25, 1);

/** Starts at full speed and brakes. */
export const GLIDE: Easing = (time) => 1 - (1 - time) ** 3;
