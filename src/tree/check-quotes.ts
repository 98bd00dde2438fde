import { quoteFinder } from "../guideline/quotes.ts";
import type { FieldProblem } from "../support/schema.ts";
import type { Tree } from "./tree.ts";

/** Quotes that the guideline does not hold, or holds only under a negation that they leave out. */
export function checkQuotes(tree: Tree, guideline: string): FieldProblem[] {
  const find = quoteFinder(guideline);
  return [...tree.nodes.values()].flatMap(({ id, cite }) =>
    cite.flatMap(({ quote }, index): FieldProblem[] => {
      if (find(quote) !== undefined) return [];
      const path = ["nodes", id, "cite", index];
      if (find(quote, { mayDropNegation: true }) !== undefined) {
        const problem = `The quote "${quote}" leaves out the negation that ${tree.guideline} puts beside it.`;
        return [{ path, problem, fix: "Quote the whole clause." }];
      }
      const problem = `The quote "${quote}" is not in ${tree.guideline}.`;
      return [{ path, problem, fix: "Copy it exactly, with every digit, sign and unit." }];
    }),
  );
}
