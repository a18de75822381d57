import type { BidiText, Cell, Section } from './cell.ts';
import { CLUSTERED } from './scripts.ts';

/** Unicode ends a cluster after the signs that stack the next consonant, and before some vowels. */
const STACKER = /[\u1039\u17d2]$/;
const MARK = /^\p{M}/u;

let graphemes: Intl.Segmenter | undefined;

function clustersOf(text: string): Iterable<string> {
  if (!CLUSTERED.test(text)) return text;
  const clusters: string[] = [];
  for (const { segment } of (graphemes ??= new Intl.Segmenter()).segment(text)) {
    const last = clusters.at(-1);
    if (last && (STACKER.test(last) || MARK.test(segment))) clusters.push(clusters.pop() + segment);
    else if (CLUSTERED.test(segment)) clusters.push(segment);
    else for (const char of segment) clusters.push(char);
  }
  return clusters;
}

/** One cell for each thing that a glyph draws, in the order of writing. */
export function splitCells(sections: readonly Section[], bidi?: BidiText): Cell[] {
  const cells: Cell[] = [];
  let at = 0;
  for (const section of sections) {
    for (const cluster of clustersOf(section.text)) {
      const char = bidi ? bidi.units.slice(at, at + cluster.length).join('') : cluster;
      if (char) cells.push({ char, section, level: bidi?.levels[at] ?? 0, scale: section.scale });
      at += cluster.length;
    }
  }
  return cells;
}
