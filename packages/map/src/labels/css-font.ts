export interface CssFont {
  fontFamily: string;
  fontWeight?: string;
  fontStyle?: string;
}

/** OpenType's names for weights from 100 to 900. */
const WEIGHTS = [
  'thin|hairline',
  '(?:extra|ultra) ?light',
  'light',
  'regular|normal',
  'medium',
  '[sd]emi ?bold',
  'bold',
  '(?:extra|ultra) ?bold',
  'black|heavy',
];
const WEIGHT = new RegExp(`\\b(?:${WEIGHTS.map((names) => `(${names})`).join('|')})\\b`, 'i');
const SLANT = /\b(?:italic|oblique)\b/i;
const GENERIC = /^(?:serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;

/** The browser's nearest to a font stack, such as "Noto Sans Bold Italic,Arial". */
export function cssFontOf(stack: string, fallback: string | false): CssFont {
  const names = stack.split(',').map((name) => name.trim());
  const families = names
    .flatMap((name) => [name, name.replace(WEIGHT, '').replace(SLANT, '').trim()])
    .filter(Boolean)
    .map((name) => (GENERIC.test(name) ? name : `"${CSS.escape(name)}"`));
  const weight = WEIGHT.exec(names[0])?.findLastIndex(Boolean) ?? 4;
  return {
    fontFamily: [...new Set(families), fallback || 'sans-serif'].join(),
    fontWeight: String(100 * weight),
    fontStyle: SLANT.exec(names[0])?.[0].toLowerCase() ?? 'normal',
  };
}

/** Whether a code point is in one of CSS's Unicode ranges, such as U+26, U+0-7F or U+4??. */
export function coversCodePoint(ranges: readonly string[] | undefined, code: number): boolean {
  if (!ranges?.length) return true;
  return ranges.some((range) => {
    const [from, to = from] = range.trim().slice(2).split('-');
    const bound = (digits: string, wild: string): number =>
      parseInt(digits.replaceAll('?', wild), 16);
    return code >= bound(from, '0') && code <= bound(to, 'f');
  });
}
