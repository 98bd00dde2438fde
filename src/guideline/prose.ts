/** What the wording of a line tells about its place, where a format keeps lines and loses paragraphs. */

const WIDE = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u;
const EVERY_WIDE = new RegExp(WIDE, "gu");
const CLOSERS = `[)\\]）”’"'*†‡§¶⁰¹²³⁴-⁹⁻, ]{0,40}`;
const SENTENCE_END = new RegExp(`[.!?:;。！？：；]${CLOSERS}$`);
const BULLET = /^(?:[•●○◦▪■□◆◇❖►▶▸➢➤✓✔☐⚫⬛⬥◼◾⧫∙·‣\u{1f780}-\u{1f8ff}]\s*|[–—-]\s+(?!\d))/u;
const NUMBERING =
  /^(?:\d{1,3}[.)](?=\s|$|\p{Script=Han})|\d{1,3}[、．）](?!\d)|[a-z][.)](?=\s|$)|[a-z][)）]|[(（](?:\d{1,2}|[a-z]|[ivx]+)[)）](?![.,;。，])|[①-⑳])/u;
const CAPTION =
  /^(?:(?:Table|TABLE|Fig\.?|Figure|FIGURE|Box|BOX)(?= ?[\dA-Z.:])|Sources?:|Notes?:|Continued on|[表图]\s?\d|注[:：])/;
const COUNT = "[一二三四五六七八九十百\\d]+";
const CHINESE_HEADINGS = [
  `第${COUNT}(?:章|篇|部分)|附\\s?[录件]\\s?[A-Z\\d一二三四五六七八九十]+(?![.\\d])`,
  `第${COUNT}节`,
  "[一二三四五六七八九十]+、",
  "[（(][一二三四五六七八九十]+[）)]",
].map((pattern) => new RegExp(`^(?:${pattern})`));
const SECTION_NUMBER = /^(?:[A-Z]|\d{1,2})((?:\.\d{1,2})+)\.?\s*(?=\p{Script=Han}{2}|\s\p{Lu}\p{Ll}{2})/u;

/** A Chinese character or a full-width mark. */
export function isWide(character: string): boolean {
  return WIDE.test(character);
}

/** In columns of a fixed-width font. Parting a line into graphemes would take time in the square of its length. */
export function widthOf(line: string): number {
  return 2 * line.length - line.replace(EVERY_WIDE, "").length;
}

export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.slice(-50)) && !/(?:,|\b(?:e\.g|i\.e|vs)\.)$/.test(text.slice(-6));
}

export function startsInLowerCase(text: string): boolean {
  return /^[(“"]?\p{Ll}/u.test(text) && !startsWithNumbering(text);
}

export function startsWithBullet(text: string): boolean {
  return BULLET.test(text);
}

export function withoutBullet(text: string): string {
  return text.replace(BULLET, "");
}

/** "3.", "b)", "（2）", "三、" or "4.2" before a title. */
export function startsWithNumbering(text: string): boolean {
  return NUMBERING.test(text) || numberedDepth(text) !== undefined;
}

export function isCaption(text: string): boolean {
  // "Table 2 shows" is a sentence.
  return CAPTION.test(text) && !/^\S+ \S+ \p{Ll}/u.test(text.replace(/^Continued on/, ""));
}

/** A line of a contents list, with its row of dots. */
export function hasLeader(text: string): boolean {
  return /(?:[.·…] ?){5}|…{3}/.test(text);
}

export function shortenLeaders(text: string): string {
  return text.replace(/ ?(?:(?:[.·…] ?){5,}|…{3,} ?)/g, " … ");
}

function numberedDepth(text: string): number | undefined {
  const rank = CHINESE_HEADINGS.findIndex((pattern) => pattern.test(text));
  if (rank !== -1) return rank + 1;
  return SECTION_NUMBER.exec(text)?.[1]?.split(".").length;
}

/** The depth of a line that its numbering and brevity show to be a heading, from 1 for a chapter. */
export function numberedHeadingDepth(text: string): number | undefined {
  const isChinese = isWide(text);
  if (text.length > (isChinese ? 30 : 80) || hasLeader(text)) return undefined;
  // Official Chinese headings such as "（一）临床表现。" end in a full stop.
  const isSentence =
    isChinese && !SECTION_NUMBER.test(text) ? /[。：；].|[，；]$/.test(text) : endsSentence(text);
  return isSentence ? undefined : numberedDepth(text);
}

/** Joins a wrapped line to the text before it. */
export type Unwrap = (before: string, line: string) => string;

/** The document's own spelling decides whether a hyphen at a line's end belongs to the word. */
export function unwrapperFor(lines: Iterable<string>): Unwrap {
  const words = new Set<string>();
  for (const line of lines) {
    // A line's first and last words may be halves.
    const whole = line
      .toLowerCase()
      .match(/[a-z]+(?:-[a-z]+)*/g)
      ?.slice(1, line.endsWith("-") ? -1 : undefined);
    for (const word of whole ?? []) words.add(word);
  }
  function isOneWord(head: string, tail: string): boolean {
    if (words.has(`${head}-${tail}`)) return false;
    return words.has(head + tail) || !(head.length > 3 && tail.length > 3 && words.has(tail));
  }

  return (before, line) => {
    const end = before.slice(-40);
    if (end.endsWith("\u00ad")) return before.slice(0, -1) + line;
    const head = /([A-Za-z]+)-$/.exec(end)?.[1];
    const tail = /^[a-z]+/.exec(line)?.[0];
    if (head !== undefined && tail !== undefined) {
      if (/^(?:and|or|to) /.test(line) && !words.has(head + tail)) return `${before} ${line}`;
      return (isOneWord(head.toLowerCase(), tail) ? before.slice(0, -1) : before) + line;
    }
    const isTight =
      isWide(end.slice(-1)) ||
      isWide(line.charAt(0)) ||
      /\S[-–—/]$/.test(end) ||
      // Chinese typesetting may break a line inside a number.
      (isWide(end) && /\d\.?$/.test(end) && /^[\d.]/.test(line));
    return isTight ? before + line : `${before} ${line}`;
  };
}
