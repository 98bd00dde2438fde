import { InputError } from "../support/errors.ts";
import { LIMITS, overLimit, tooDeep } from "../support/limits.ts";

export const AS_PDF = "Save it as a PDF, and read that.";

const UNPARSED = /<!--.*?(?:-->|$)|<(script|style)\b.*?(?:<\/\1|$)/gis;
const TAG = /<(\/?)([a-z][^\s/<>]{0,40})[^<>]{0,500}/gi;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** The next of its kind ends one of these, unless a list or a table has started in it. */
const ENDED_BY_NEXT = /^(?:a|p|li|dt|dd|tr|td|th|tbody|option|h\d)$/;
const SCOPES = ["table", "ul", "ol", "dl"];

/** A parser holds about a kilobyte for each tag. */
export function checkTagCount(file: string, markup: Iterable<string>): void {
  let tags = 0;
  for (const text of markup) {
    for (let at = text.indexOf("<"); at !== -1; at = text.indexOf("<", at + 1)) tags++;
  }
  if (tags > LIMITS.tags) throw overLimit(file, `It has ${tags} tags`, LIMITS.tags, AS_PDF);
}

/** Parsing HTML takes time in the square of its depth, so the depth is estimated first. */
export function checkNesting(file: string, html: string): void {
  const open: string[] = [];
  for (const [tag, slash, written = ""] of html.replace(UNPARSED, "").matchAll(TAG)) {
    const name = written.toLowerCase();
    if (VOID.test(name) || tag.endsWith("/")) continue;
    const at = open.lastIndexOf(name);
    const ends = slash || (ENDED_BY_NEXT.test(name) && SCOPES.every((scope) => open.lastIndexOf(scope) < at));
    if (at !== -1 && ends) open.length = at;
    if (!slash && open.push(name) > LIMITS.nesting) throw new InputError({ file, ...tooDeep(AS_PDF) });
  }
}
