import { InputError } from "./errors.ts";

/** UTF-8's second and later bytes, as Windows-1252 shows them. */
const TAIL = "[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]";

/** What "µ", "≥" or "高" becomes when UTF-8 is opened in another encoding and saved again. */
export const MISREAD = [
  // Windows-1252. One "é" before two marks may be French, so Chinese needs two characters.
  `[ÂÃÎÏ]${TAIL}|[âãï]${TAIL}{2}|(?:[ä-é]${TAIL}{2}){2}`,
  // Mac Roman, as Excel on a Mac reads a CSV file.
  "‚[ÄâÑÜà]\\S|¬[∞µ±†≤≥]|Œº",
  // GBK.
  "鈮|鈩|(?<=[a-z\\d] ?)(?:鈥|掳C|碌[gm])",
].join("|");

/** Signs of the same accident to a whole Chinese text, and the NULs of UTF-16 or of a binary file. */
export const RUINED = /锟斤拷|[銆锛]|Ôºå|„ÄÇ|\0/;

/** A decoder puts U+FFFD for what it cannot read, and an encoder a question mark for what it cannot write. */
export const REPLACED = "\ufffd|\\?{6}";

export const GARBLED_FIX = "Mend it, or save the file again from its original, in UTF-8.";

const GARBLED = new RegExp(`${MISREAD}|${RUINED.source}|${REPLACED}`);

/** What is wrong with a short text that a wrong encoding has spoilt anywhere. */
export function garblingOf(text: string): string | undefined {
  const found = GARBLED.exec(text);
  return found ? describeGarbling(text, found.index) : undefined;
}

export function describeGarbling(text: string, index: number): string {
  const cause = text[index] === "\0" ? "NULs, a sign of UTF-16 or of binary data" : "a wrong encoding";
  return `is garbled by ${cause}: ${excerptAt(text, index)}`;
}

/** UTF-16 with no byte-order mark passes as UTF-8, and would then be faulted for its syntax. */
export function refuseNuls(file: string, source: string): void {
  const index = source.indexOf("\0");
  if (index === -1) return;
  const line = source.slice(0, index).split("\n").length;
  throw new InputError({
    file,
    line,
    problem: `Its text ${describeGarbling(source, index)}.`,
    fix: GARBLED_FIX,
  });
}

/** Saving as Windows-1252 turns "≥ 160" into "? 160". Clinicians also write "?2 episodes", so this is only a hint. */
export function lostSignIn(text: string): number | undefined {
  return /(?<=[ (])\? ?\d/.exec(text)?.index;
}

export function garblingWarning(text: string, index: number): string {
  return `Some signs seem garbled, as in ${excerptAt(text, index)}. Check them against the original.`;
}

function excerptAt(text: string, index: number): string {
  return JSON.stringify(text.slice(Math.max(0, index - 20), index + 20));
}
