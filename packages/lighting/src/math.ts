export const RADIANS: number = Math.PI / 180;

export function saturate(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function smoothstep(from: number, to: number, value: number): number {
  const share = saturate((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}
