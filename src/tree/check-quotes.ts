import { namePages, pagesOf } from "../guideline/pages.ts";
import { type FindQuote, quoteFinder } from "../guideline/quotes.ts";
import { getOrSet } from "../support/collections.ts";
import type { FieldProblem } from "../support/schema.ts";
import type { Citation, Tree } from "./tree.ts";

interface Index {
  guideline: string;
  find: FindQuote;
  pagesHolding(quote: string): number[];
  startsOn(page: number, quote: string): boolean;
}

/** A long guideline has hundreds of trees, which are checked one after another. */
let latest: Index | undefined;

function indexOf(guideline: string): Index {
  const pages = new Map(pagesOf(guideline).map(({ number, markdown }) => [number, markdown]));
  const finders = new Map<string, FindQuote>();
  const holds = (quote: string, ...numbers: number[]): boolean => {
    const finder = (): FindQuote =>
      quoteFinder(numbers.map((number) => pages.get(number) ?? "").join("\n\n"));
    return getOrSet(finders, String(numbers), finder)(quote) !== undefined;
  };
  return {
    guideline,
    find: quoteFinder(guideline),
    pagesHolding: (quote) => [...pages.keys()].filter((page) => holds(quote, page)),
    startsOn: (page, quote) =>
      holds(quote, page) || (holds(quote, page, page + 1) && !holds(quote, page + 1)),
  };
}

/** Quotes that the guideline does not hold, holds only under a negation, or holds on another page. */
export function checkQuotes(tree: Tree, guideline: string): FieldProblem[] {
  if (latest?.guideline !== guideline) latest = indexOf(guideline);
  const { find, pagesHolding, startsOn } = latest;

  function faultOf({ quote, page }: Citation): [fault: string, fix: string] | undefined {
    if (find(quote, { mayDropNegation: true }) === undefined) {
      return [`is not in ${tree.guideline}`, "Copy it exactly, with every digit, sign and unit."];
    }
    if (find(quote) === undefined) {
      return [`leaves out the negation that ${tree.guideline} puts beside it`, "Quote the whole clause."];
    }
    if (page === undefined || startsOn(page, quote)) return undefined;
    // No one page holds a quote that runs over a page's end.
    const holding = pagesHolding(quote);
    if (holding.length === 0) return undefined;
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
