// Classes of characters, from Unicode's Scripts.txt and VerticalOrientation.txt (UAX 50).

export const RIGHT_TO_LEFT: RegExp = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Letters that join, and so cannot be spaced. */
export const CURSIVE: RegExp = /[\p{sc=Arab}\p{sc=Syrc}\p{sc=Nkoo}\p{sc=Mand}\p{sc=Mong}]/u;

/** Chinese, Japanese and Korean, whose glyph ranges are many and large. */
export const IDEOGRAPHIC: RegExp =
  /[\p{sc=Hani}\p{sc=Hang}\p{sc=Yiii}\u3000-\u33ff\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/u;

/** A line may break after any of these. */
export const BREAKS_ANYWHERE: RegExp =
  /[\p{sc=Hani}\p{sc=Yiii}\u2ff0-\u312f\u31a0-\u33ff\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/u;

/** Brahmic scripts and emoji: no row of single glyphs spells them, so a font draws each cluster. */
export const CLUSTERED: RegExp =
  /[\u0900-\u109f]|[\u1700-\u17ff\u1900-\u1aaf]|[\u1b00-\u1c4f\ua800-\ua82f]|[\ua880-\uabff\p{EPres}]/u;

/** Thai, Lao, Tibetan, Myanmar and Khmer put no space between words. */
export const UNSPACED: RegExp = /[\u0e00-\u109f\u1780-\u17ff]/;

/** These stand up in vertical text. */
export const UPRIGHT: RegExp =
  /(?![\u3008-\u3011\u3014-\u301f\u3030\u30fc（）－：-＞［］＿｛-\uffdf])[\p{sc=Hani}\p{sc=Hang}\p{sc=Yiii}\p{sc=Cans}\u3000-\u33ff\ufe10-\ufe1f\ufe30-\ufe48\uff01-\uffe7]/u;
