/** Finds quotes in a guideline. Spacing, line-end hyphens and markup are forgiven; a digit, a sign or a
 *  unit never is. Gives a number that orders quotes as the guideline does, or nothing if one is absent. */
export function quoteFinder(guideline: string): (quote: string) => number | undefined {
  const source = condense(guideline);
  return (quote) => {
    const { text } = condense(quote);
    if (text === "") return undefined;
    // A quote that starts within a sentence is often given a capital, and the reverse.
    const [first, rest] = [text.charAt(0), text.slice(1)];
    for (const wanted of new Set([text, first.toLowerCase() + rest, first.toUpperCase() + rest])) {
      for (
        let start = source.text.indexOf(wanted);
        start !== -1;
        start = source.text.indexOf(wanted, start + 1)
      ) {
        if (source.boundaries.has(start) && source.boundaries.has(start + wanted.length)) return start;
      }
    }
    return undefined;
  };
}

const RAISED = /[⁰¹²³⁴-⁹⁺⁻]+/g;
const INLINE_TAG =
  /<\/?(?:a|b|i|u|p|em|br|li|td|th|tr|div|sub|sup|span|mark|strong)(?:\s+[\w-]+="[^"]*")*\s*\/?>/gi;

function withoutMarkup(text: string): string {
  return (
    text
      // NFKC would turn 10⁹ into 109.
      .replace(RAISED, "^$&")
      .replace(/<sup>/gi, "^")
      .replace(/<!--[^>]{0,200}-->/g, " ")
      .replace(INLINE_TAG, "")
      .replace(/\[([^\][]*)\]\([^()\s]*\)/g, "$1")
      // A line that starts with "> 60" is a wrapped sign, not a block quote.
      .replace(/^[ \t]*(?:(?:#{1,6}|[-+•]|>(?![ \t]*[\d=]))[ \t]+)+/gm, "")
      .replace(/&lt;/g, "<")
      .replace(/&gt;/g, ">")
      .replace(/&amp;/g, "&")
      .replace(/&nbsp;/g, " ")
      .normalize("NFKC")
      .replace(/(?<=\d\s?)\*(?=\s?\d)/g, "×")
      .replace(/[*_`\\\u00ad\u200b]/g, "")
      .replace(/\|/g, " ")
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
  /(?:[<>≤≥±]\s*|(?<![\p{L}\d])-)?(?:[\p{Script=Latin}\p{Script=Greek}\d%]|(?<=\d)[,-](?=\d)|(?<!\p{L})\.(?=\d)|(?<=\S)[/^](?=[\p{L}\d-]))+|\S/gu;

/** The text without its spaces, and the places in it where a quote may start or end. */
function condense(original: string): { text: string; boundaries: Set<number> } {
  let text = "";
  const boundaries = new Set([0]);
  let endsInDigit = false;
  for (const [piece] of withoutMarkup(original).matchAll(UNBREAKABLE)) {
    // "1 5" is not "15".
    if (endsInDigit && /^\d/.test(piece)) text += " ";
    boundaries.add(text.length);
    text += piece.replace(/\s/g, "");
    boundaries.add(text.length);
    endsInDigit = /\d$/.test(piece);
  }
  return { text, boundaries };
}
