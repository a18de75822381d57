import * as fc from 'fast-check';
import { PbfWriter } from 'pbf';
import { describe, expect, test } from 'vitest';
import { parseGlyphRange } from '../src/index.ts';
import { resolveBidi } from '../src/rtl.ts';
import type { TextOptions } from '../src/text/shape-text.ts';
import { Typesetter } from '../src/text/typesetter.ts';
import { glyphOf } from './studio.ts';

const OPTIONS: TextOptions = { maxWidth: Infinity, lineHeight: 24, spacing: 0, justify: 0 };
const sectionOf = (text: string, scale = 1) => ({ text, font: 'Sans', scale, align: 1 });

function shape(sections: ReturnType<typeof sectionOf>[], options: Partial<TextOptions> = {}) {
  const typesetter = new Typesetter();
  typesetter.resolveBidi = resolveBidi;
  const attempt = () => typesetter.shape(sections, { ...OPTIONS, ...options }, 16);
  attempt();
  const chars = [...(typesetter.takeWants().glyphs.get('Sans') ?? [])];
  typesetter.addGlyphs(chars.map((char) => ['Sans', char, glyphOf(char)]));
  return { ...attempt()!, chars };
}

/** The ink of each line, from left to right. */
function linesOf(text: string, options?: Partial<TextOptions>): string[] {
  const rows = Map.groupBy(shape([sectionOf(text)], options).quads, ({ y }) => y);
  return [...rows.values()].map((row) =>
    String.fromCodePoint(...row.map(({ sprite }) => sprite.id)),
  );
}

describe('wrapping', () => {
  test.for([
    ['makes even lines', 'aa bb cc dd ee ff', 15, ['aabbcc', 'ddeeff']],
    ['obeys a new line', 'a\nb c', 99, ['a', 'bc']],
    ['breaks after a hyphen', 'aaaa-bbbb', 5, ['aaaa-', 'bbbb']],
    ['never cuts a word', 'aaaaaaaa', 2, ['aaaaaaaa']],
    ['cuts between ideographs', '東京都庁', 2, ['東京', '都庁']],
  ] as const)('%s', ([, text, chars, lines]) => {
    expect(linesOf(text, { maxWidth: 12 * chars })).toEqual(lines);
  });

  test('loses no ink and keeps its order', async () => {
    const property = fc.property(
      fc.stringMatching(/^[a-z (/\n-]{1,40}$/),
      fc.nat(200),
      (text, maxWidth) => {
        expect(linesOf(text, { maxWidth }).join('')).toBe(text.replaceAll(/\s/g, ''));
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

test('justifies each line within the widest', () => {
  const { quads, width, height } = shape([sectionOf('abc\nd')], { justify: 1 });
  expect([width, height, ...quads.map(({ x }) => x)]).toEqual([36, 48, 6, 18, 30, 30]);
});

test('a larger section makes its line taller, and the others stand on its foot', () => {
  const { quads, width, height } = shape([sectionOf('a'), sectionOf('b', 2)]);
  expect([width, height, ...quads.map(({ y }) => y)]).toEqual([36, 48, 24, 0]);
});

describe('right-to-left text', () => {
  test('is reversed, but for its numbers and Latin words', () => {
    expect(linesOf('אבג 12 ab')).toEqual(['ab12גבא']);
  });

  test('has its brackets mirrored', () => {
    expect(linesOf('א(ב)')).toEqual(['(ב)א']);
  });

  test('takes the joined forms of Arabic letters', () => {
    // Seen initial, lam with alef final, meem isolated: Unicode's Arabic Presentation Forms-B.
    expect(linesOf('سلام')).toEqual(['\ufee1\ufefc\ufeb3']);
  });

  test('waits for its code', () => {
    const typesetter = new Typesetter();
    expect(typesetter.shape([sectionOf('אבג')], OPTIONS, 16)).toBeUndefined();
    expect(typesetter.takeWants().bidi).toBe(true);
  });
});

test('in a column, ideographs stand up and brackets take their vertical forms', () => {
  const { quads, chars } = shape([sectionOf('（東）')], { vertical: 'column' });
  expect(chars).toEqual(['︵', '東', '︶']);
  expect(quads.map(({ isTurned }) => isTurned)).toEqual([true, true, true]);
});

test('along a line, a Latin word among ideographs lies on its side', () => {
  const { quads } = shape([sectionOf('東 ab')], { vertical: 'line' });
  expect(quads.map(({ isTurned }) => isTurned)).toEqual([true, false, false]);
});

test('a Devanagari conjunct and its vowel are one glyph', () => {
  expect(shape([sectionOf('दिल्ली')]).chars).toEqual(['दि', 'ल्ली']);
});

describe('a glyph range', () => {
  function rangeOf(bytes: number): Uint8Array {
    const pbf = new PbfWriter();
    const writeGlyph = (): void => {
      pbf.writeVarintField(1, 65);
      pbf.writeBytesField(2, new Uint8Array(bytes));
      pbf.writeVarintField(3, 2);
      pbf.writeVarintField(4, 4);
      pbf.writeSVarintField(5, 1);
      pbf.writeSVarintField(6, -9);
      pbf.writeVarintField(7, 15);
    };
    pbf.writeMessage(1, () => pbf.writeMessage(3, writeGlyph, 0), 0);
    return pbf.finish();
  }

  test('gives each bitmap with its border of three texels', () => {
    const glyph = { width: 8, height: 10, left: -2, top: 6, advance: 15 };
    expect(parseGlyphRange(rangeOf(80)).get('A')).toMatchObject(glyph);
  });

  test('is refused if a bitmap has the wrong size', () => {
    expect(() => parseGlyphRange(rangeOf(79))).toThrow('glyph 65 has the wrong size');
  });
});
