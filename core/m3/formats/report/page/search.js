// In these scripts a word has no space around it, or has its particles joined on.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]`;
const WORD_LETTER = String.raw`(?!${UNSPACED})[\p{L}\p{M}\p{N}]`;
const BEGINS_WORD = new RegExp(`^${WORD_LETTER}`, "u");
const ENDS_WORD = new RegExp(`${WORD_LETTER}$`, "u");
// Accents, the vowel points of Hebrew and Arabic, and marks that have no shape.
const IGNORED = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]|[\u00ad\u200b\u200e\u200f]/g;
const PLAIN_LETTERS = { ß: "ss", ς: "σ", ı: "i", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe" };

export const folded = (text) =>
  text
    .replace(/[’‘ʼ`´′]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(/[ßςıøłđæœ]/g, (letter) => PLAIN_LETTERS[letter]);

/** A pattern for each word or quoted phrase. A word that ends in * may go on. */
export function patternsOf(query) {
  const terms = folded(query.replace(/[“”„«»「」]/g, '"')).match(/"[^"]*"?|[^\s"]+/g) ?? [];
  return terms.flatMap((term) => {
    const words = term.replace(/^"|\*?"?$/g, "").trim();
    if (!words) return [];
    const body = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "[\\s\\p{P}]+");
    const before = BEGINS_WORD.test(words) ? `(?<!${WORD_LETTER})` : "";
    const after = ENDS_WORD.test(words) && !/\*"?$/.test(term) ? `(?!${WORD_LETTER})` : "";
    return new RegExp(before + body + after, "gu");
  });
}

export const matchesAll = (foldedText, patterns) =>
  patterns.every((pattern) => foldedText.search(pattern) >= 0);

/** For each UTF-16 unit of the text as written, whether a pattern covers it. */
export function covered(text, patterns) {
  const marks = Array(text.length).fill(false);
  if (!patterns.length) return marks;
  const starts = [];
  let plain = "";
  for (const { 0: letter, index } of text.matchAll(/./gsu)) {
    plain += folded(letter);
    while (starts.length < plain.length) starts.push(index);
  }
  for (const { 0: found, index } of patterns.flatMap((pattern) => [...plain.matchAll(pattern)])) {
    marks.fill(true, starts[index], starts[index + found.length]);
  }
  return marks;
}
