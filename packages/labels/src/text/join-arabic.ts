/** Marks are transparent: letters join across them. */
const MARK = /\p{Mn}/u;
/** The tatweel and the zero-width joiner join on both sides, and have one form. */
const JOINERS = '\u0640\u200d';

/**
 * The isolated, final, initial and medial forms of each letter, and of lam with alef. Unicode lists
 * them in that order, and each decomposes to its letters.
 */
const FORMS = /* @__PURE__ */ Map.groupBy(
  [
    [0xfe80, 0xfefc],
    [0xfb50, 0xfbb1],
    [0xfbd3, 0xfbe9],
    [0xfbfc, 0xfbff],
  ].flatMap(([from, to]) =>
    Array.from({ length: to - from + 1 }, (_, i) => String.fromCharCode(from + i)),
  ),
  (form) => form.normalize('NFKC'),
);

/** For each UTF-16 unit, its presentation form. The alef of a ligature becomes an empty string. */
export function joinArabic(text: string): string[] {
  const units = text.split('');
  const letters = [...units.keys()].filter((i) => !MARK.test(text[i]));
  let isJoined = false;
  for (let n = 0; n < letters.length; n++) {
    const at = letters[n];
    const ligature = text[at] === 'ل' && FORMS.get(text[at] + text[letters[n + 1]]);
    if (ligature) units[letters[++n]] = '';
    const forms = ligature || (FORMS.get(text[at]) ?? []);
    const next = text[letters[n + 1]];
    const reaches = forms.length > 2 || JOINERS.includes(text[at]);
    const joinsNext = reaches && (JOINERS.includes(next) || (FORMS.get(next)?.length ?? 0) > 1);
    units[at] = forms[Number(isJoined) + 2 * Number(joinsNext)] ?? text[at];
    isJoined = joinsNext;
  }
  return units;
}
