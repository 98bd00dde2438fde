import { namePages, pagesOf } from "../guideline/pages.ts";
import { type FindQuote, quoteFinder } from "../guideline/quotes.ts";
import { getOrSet } from "../support/collections.ts";
import type { FieldProblem } from "../support/schema.ts";
import type { Citation, Tree } from "./tree.ts";

/** Quotes that the guideline does not hold, holds only under a negation, or holds on another page. */
export function checkQuotes(tree: Tree, guideline: string): FieldProblem[] {
  const find = quoteFinder(guideline);
  const pages = pagesOf(guideline);
  const finders = new Map<number, FindQuote>();
  const pagesHolding = (quote: string): number[] =>
    pages
      .filter(
        ({ number, markdown }) => getOrSet(finders, number, () => quoteFinder(markdown))(quote) !== undefined,
      )
      .map(({ number }) => number);

  function faultOf({ quote, page }: Citation): [fault: string, fix: string] | undefined {
    if (find(quote, { mayDropNegation: true }) === undefined) {
      return [`is not in ${tree.guideline}`, "Copy it exactly, with every digit, sign and unit."];
    }
    if (find(quote) === undefined) {
      return [`leaves out the negation that ${tree.guideline} puts beside it`, "Quote the whole clause."];
    }
    if (page === undefined) return undefined;
    // No one page holds a quote that runs over a page's end.
    const holding = pagesHolding(quote);
    if (holding.length === 0 || holding.includes(page)) return undefined;
    return [`is on ${namePages(holding)}, not page ${page}`, "Count pages from the start of the file."];
  }

  return [...tree.nodes.values()].flatMap(({ id, cite }) =>
    cite.flatMap((citation, index): FieldProblem[] => {
      const [fault, fix] = faultOf(citation) ?? [];
      if (fix === undefined) return [];
      return [
        { path: ["nodes", id, "cite", index], problem: `The quote "${citation.quote}" ${fault}.`, fix },
      ];
    }),
  );
}
