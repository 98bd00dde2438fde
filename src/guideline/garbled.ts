import { InputError } from "../support/errors.ts";
import {
  describeGarbling,
  GARBLED_FIX,
  garblingWarning,
  lostSignIn,
  MISREAD,
  REPLACED,
  RUINED,
} from "../support/garbled.ts";
import { pagesOf } from "./pages.ts";

/** Refuses text that a wrong encoding has spoilt throughout, or beside a number. Gives a warning if only a few
 *  other signs are lost, as in one name among the references. */
export function checkGarbling(file: string, text: string): string[] {
  const other = /^(?:%(PDF)-|\{\\(rtf)\d)/.exec(text)?.slice(1).join("").toUpperCase();
  if (other) {
    const fix = "Open it, and save it as plain text, or as a PDF with a name that ends in .pdf.";
    throw new InputError({ file, problem: `This holds ${other}, though its name says otherwise.`, fix });
  }
  // In text from a PDF, U+FFFD is our own mark for an unknown sign, and has had its warning.
  const isPdf = pagesOf(text).length > 0;
  const spoilt = new RegExp(isPdf ? MISREAD : `${MISREAD}|${REPLACED}`, "g");
  const first = text.search(spoilt);
  const isMostlySpoilt =
    first !== -1 &&
    text.length - text.replace(spoilt, "").length > text.replace(/\p{ASCII}{1,999}/gu, "").length / 2;
  const byNumber = new RegExp(`\\d ?(?:${spoilt.source})|(?:${spoilt.source}) ?\\d`);
  const ruin = [
    text.search(RUINED),
    isMostlySpoilt ? first : -1,
    first === -1 || isPdf ? -1 : text.search(byNumber),
  ].find((index) => index !== -1);
  if (ruin !== undefined)
    throw new InputError({ file, problem: `Its text ${describeGarbling(text, ruin)}.`, fix: GARBLED_FIX });
  const lost = first === -1 ? lostSignIn(text) : first;
  return lost === undefined ? [] : [garblingWarning(text, lost)];
}
