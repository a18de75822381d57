export const DASH_TEXELS = 256;

/** The lengths of one period, dash first. An odd list's last dash runs into its first. */
export function dashPeriod(dashes: readonly number[]): number {
  return dashes.reduce((sum, length) => sum + length, 0);
}

/**
 * One period of a dash pattern as RGBA texels, whose alpha is 127.5 plus the distance in texels to
 * the nearest end of a dash: positive inside one. A dash of no length counts only with round caps.
 */
export function dashRow(dashes: readonly number[], round: boolean): Uint8Array {
  const scale = DASH_TEXELS / dashPeriod(dashes);
  // Three periods, so that distances wrap, with dashes that touch merged.
  const spans: [start: number, end: number][] = [];
  let at = -DASH_TEXELS;
  for (let period = 0; period < 3; period++) {
    for (const [index, length] of dashes.entries()) {
      const start = at;
      at += length * scale;
      if (index % 2 === 1 || (length === 0 && !round)) continue;
      const last = spans.at(-1);
      if (last && start - last[1] < 1e-9) last[1] = at;
      else spans.push([start, at]);
    }
  }
  const texels = new Uint8ClampedArray(DASH_TEXELS * 4);
  for (let i = 0; i < DASH_TEXELS; i++) {
    const depths = spans.map(([start, end]) => Math.min(i + 0.5 - start, end - i - 0.5));
    texels[4 * i + 3] = 127.5 + Math.max(...depths);
  }
  return new Uint8Array(texels.buffer);
}
