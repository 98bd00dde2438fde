import { isNegated } from "./negated.ts";

export type FindQuote = (quote: string, options?: { mayDropNegation?: boolean }) => number | undefined;

/** Finds quotes in a guideline. Spacing, line-end hyphens and markup are forgiven; a digit, a sign, a unit or
 *  a negation never is. Gives a number that orders quotes as the guideline does, or nothing if one is absent. */
export function quoteFinder(guideline: string): FindQuote {
  const plain = withoutMarkup(guideline);
  const source = condense(plain);
  return (quote, { mayDropNegation = false } = {}) => {
    for (const [start, end] of placesOf(quote, source)) {
      if (mayDropNegation || !isNegated(plain, start, end)) return start;
    }
    return undefined;
  };
}

/** Finds every place of a quote in a run of passages, as the first and the last passage that it touches. */
export function passageFinder(passages: readonly string[]): (quote: string) => [number, number][] {
  const plain = passages.map((passage) => `${withoutMarkup(passage)}\n`);
  const source = condense(plain.join(""));
  let length = 0;
  const ends = plain.map((passage) => (length += passage.length));
  const passageAt = (offset: number): number => ends.findIndex((end) => offset < end);
  return (quote) =>
    [...placesOf(quote, source)].map(([start, end]) => [passageAt(start), passageAt(end - 1)]);
}

function* placesOf(quote: string, source: Condensed): Generator<[start: number, end: number]> {
  const { text } = condense(withoutMarkup(quote));
  if (text === "") return;
  // A quote that starts within a sentence is often given a capital, and the reverse.
  const [first, rest] = [text.charAt(0), text.slice(1)];
  for (const wanted of new Set([text, first.toLowerCase() + rest, first.toUpperCase() + rest])) {
    for (let at = source.text.indexOf(wanted); at !== -1; at = source.text.indexOf(wanted, at + 1)) {
      const [start, end] = [source.starts[at], source.ends[at + wanted.length]];
      if (start !== undefined && end !== undefined) yield [start, end];
    }
  }
}

const RAISED = /[⁰¹²³⁴-⁹⁺⁻]+/g;
/** A prompt shows a tag with a space after its bracket, and a model copies it so. */
const tags = (names: string): RegExp => new RegExp(`< ?/?(?:${names})(?:\\s+[\\w-]+="[^"]*")*\\s*/?>`, "gi");
const INLINE_TAG = tags("a|b|i|u|em|sub|sup|span|mark|strong");
const BLOCK_TAG = tags("p|br|li|td|th|tr|div");
/** Stands for the edge of a block or a cell: spacing to a quote, and the end of a clause to a negation. */
const BREAK = "\n\n";

function withoutMarkup(text: string): string {
  return (
    text
      // NFKC would turn 10⁹ into 109.
      .replace(RAISED, "^$&")
      .replace(/< ?sup>/gi, "^")
      .replace(/<!--[^>]{0,200}-->/g, " ")
      .replace(INLINE_TAG, "")
      .replace(BLOCK_TAG, BREAK)
      .replace(/\[([^\][]*)\]\([^()\s]*\)/g, "$1")
      // A line that starts with "> 60" is a wrapped sign, not a block quote.
      .replace(/^[ \t]*(?:(?:#{1,6}|[-+*•]|>(?![ \t]*[\d=]))[ \t]+)+/gm, (marks) =>
        /^[\s>]+$/.test(marks) ? "" : BREAK,
      )
      .replace(/&lt;/g, "<")
      .replace(/&gt;/g, ">")
      .replace(/&amp;/g, "&")
      .replace(/&nbsp;/g, " ")
      .normalize("NFKC")
      .replace(/(?<=\d\s?)\*(?=\s?\d)/g, "×")
      .replace(/[*_`\\\u00ad\u200b]/g, "")
      .replace(/\|/g, BREAK)
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/[‐‑‒–—−]/g, "-")
      .replace(/>=|[≧⩾]/g, "≥")
      .replace(/<=|[≦⩽]/g, "≤")
      .replace(/(?<=\p{L})-\s*(?=\p{L})/gu, "")
  );
}

/** What a quote may not start or end inside: a word, or a number with its sign, its decimals or its unit's
 *  denominator. Otherwise "60 mg" would be found in "≥160 mg/kg". */
const UNBREAKABLE =
  /(?:[<>≤≥±]\s*|(?<![\p{L}\d])-)?(?:[\p{Script=Latin}\p{Script=Greek}\d%]|(?<=\d)[,-](?=\d)|(?<!\p{L})\.(?=\d)|(?<=\S)[/^](?=[\p{L}\d-]))+|[零一二三四五六七八九十百千万两]+|\S/gu;

/** A text without its spaces. `starts` and `ends` take each place where a quote may start or end back to it. */
interface Condensed {
  text: string;
  starts: (number | undefined)[];
  ends: (number | undefined)[];
}

function condense(plain: string): Condensed {
  let text = "";
  const starts: Condensed["starts"] = [];
  const ends: Condensed["ends"] = [];
  let endsInDigit = false;
  for (const { 0: piece, index } of plain.matchAll(UNBREAKABLE)) {
    // "1 5" is not "15".
    if (endsInDigit && /^\d/.test(piece)) text += " ";
    starts[text.length] = index;
    text += piece.length === 1 ? piece : piece.replace(/\s/g, "");
    ends[text.length] = index + piece.length;
    endsInDigit = /\d$/.test(piece);
  }
  return { text, starts, ends };
}
