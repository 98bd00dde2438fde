import { InputError } from "../support/errors.ts";
import { pagesOf } from "./pages.ts";

/** UTF-8's second and later bytes, as Windows-1252 shows them. */
const TAIL = "[\\u0080-\\u00bf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]";
/** What "µ", "≥" or "高" becomes when UTF-8 is opened in a Western encoding and saved again. */
const MISREAD = `[ÂÃÎÏ]${TAIL}|[â-ï]${TAIL}{2}`;
/** The same accident in a Chinese encoding, and the NULs of UTF-16. Sound text has none. */
const RUINED = /锟斤拷|[銆锛]|\0/;

/** Refuses text that a wrong encoding has spoilt throughout. Gives a warning if only a few signs are lost,
 *  as in one name among the references. */
export function checkGarbling(file: string, text: string): string[] {
  // In text from a PDF, U+FFFD is our own mark for an unknown sign, and has had its warning.
  const spoilt = new RegExp(pagesOf(text).length > 0 ? MISREAD : `${MISREAD}|\ufffd`, "g");
  const matches = [...text.matchAll(spoilt)];
  const isMostlySpoilt = matches.join("").length > text.replace(/\p{ASCII}/gu, "").length / 2;
  const ruin = RUINED.exec(text) ?? (isMostlySpoilt ? matches[0] : undefined);
  const excerptAt = (index = 0) => JSON.stringify(text.slice(Math.max(0, index - 20), index + 20));
  if (ruin !== undefined) {
    throw new InputError({
      file,
      problem: `Its text was garbled by a wrong encoding, as in ${excerptAt(ruin.index)}.`,
      fix: "Save it again from the original, in UTF-8.",
    });
  }
  // Saving as ASCII turns "≥ 160" into "? 160".
  const lost = matches[0] ?? /(?<=[ (])\? ?\d/.exec(text);
  return lost
    ? [`Some signs seem garbled, as in ${excerptAt(lost.index)}. Check them against the original.`]
    : [];
}
