import type { Quad, Sprite } from '../sprite.ts';
import type { Choice, Figure } from './design.ts';

const LEADER_TEXELS = 8;

/** Signed distances across a line two texels wide, in three equal rows. */
export const LEADER: Sprite & { data: Uint8Array } = {
  id: 0,
  width: LEADER_TEXELS,
  height: 3,
  pixelRatio: 1,
  sdf: true,
  data: /* @__PURE__ */ Uint8Array.from(
    { length: 3 * LEADER_TEXELS },
    (_, i) => 192 + 32 * (1 - Math.abs((i % LEADER_TEXELS) + 0.5 - LEADER_TEXELS / 2)),
  ),
};

/** The rows that text may take above its anchor, lowest first, each with a line down to it. */
export function calloutChoices({ text, icon }: Choice, height: number, rows: number): Choice[] {
  const [, top, , bottom] = text.box;
  const scale = text.scale || 1;
  const half = LEADER_TEXELS / 2;
  return Array.from({ length: Math.max(rows, 1) }, (_, row) => {
    // A pixel more, so that the text of one row is clear of the next.
    const length = height + row * (bottom - top + 1);
    const quad: Quad = {
      sprite: LEADER,
      x: 0,
      y: 0,
      box: [-half, -length / scale, half, 0],
      source: [0, 1, LEADER_TEXELS, 2],
    };
    const leader: Figure = {
      ...text,
      id: `leader ${row}`,
      quads: [quad],
      origin: [0, 0],
      turn: 0,
      box: [-1, -length, 1, 0],
    };
    const id = `${text.id} ${row}`;
    return { text: { ...text, id, shift: [0, -(length + bottom) / scale] }, icon, leader };
  });
}
