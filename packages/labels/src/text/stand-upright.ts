import type { Cell } from './cell.ts';
import { CURSIVE, IDEOGRAPHIC, UPRIGHT } from './scripts.ts';

/** A number, or a short code such as "A1". */
const STANDS_IN_COLUMN = /^(?:[\p{Lu}\d]{1,3}|[\d\p{P}\p{S}]+)$/u;

const forms = new Map<string, string>();

/** Unicode's vertical forms decompose to the punctuation that they stand for. */
function verticalForm(char: string): string | undefined {
  if (forms.size === 0) {
    for (const form of '︐︑︒︓︔︕︖︗︘︙︱︲︳︵︶︷︸︹︺︻︼︽︾︿﹀﹁﹂﹃﹄﹇﹈')
      forms.set(form.normalize('NFKC'), form);
    for (const [plain, form] of '-︲ .・ ‧・ <︿ >﹀ |― ‘﹃ ’﹄ “﹁ ”﹂ ⋯︙ ¢￠ £￡ ¥￥ ₩￦'.split(
      ' ',
    ))
      forms.set(plain, form);
    for (const plain of '#$%&*+/=@\\^`~')
      forms.set(plain, String.fromCharCode(plain.charCodeAt(0) + 0xfee0));
  }
  return forms.get(char.normalize('NFKC'));
}

/**
 * Marks the cells that stand up in vertical text, and gives punctuation its vertical form. In a
 * column nearly all do. Along a line, words of other scripts lie on their side.
 */
export function standUpright(cells: Cell[], isColumn: boolean): void {
  const liesDown = cells.map(
    ({ char }) => !IDEOGRAPHIC.test(char) && !UPRIGHT.test(char) && !verticalForm(char),
  );
  for (const [i, cell] of cells.entries()) {
    if (!liesDown[i - 1] && !liesDown[i + 1]) cell.char = verticalForm(cell.char) ?? cell.char;
    const { char } = cell;
    cell.isUpright = isColumn ? Boolean(char.trim()) && !CURSIVE.test(char) : UPRIGHT.test(char);
  }
  if (isColumn) return;
  for (let start = 0, end = 0; end <= cells.length; end++) {
    if (cells[end]?.char.trim() && !cells[end].isUpright) continue;
    const word = cells.slice(start, end);
    if (STANDS_IN_COLUMN.test(word.map(({ char }) => char).join(''))) {
      for (const cell of word) cell.isUpright = /[\p{Lu}\d]/u.test(cell.char);
    }
    start = end + 1;
  }
}
