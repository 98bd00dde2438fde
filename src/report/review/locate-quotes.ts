import { quoteFinder } from "../../guideline/quotes.ts";
import { present } from "../../support/errors.ts";
import type { OutlineNode } from "../../tree/outline.ts";
import type { Mark } from "./api.ts";

/** Markup, which is passed over, or one letter or digit. */
const PIECE = /<\/?[a-z][^<>]{0,200}>|<!--[^>]{0,200}-->|\]\([^()\s]*\)|&[a-z]+;|(?<letter>[\p{L}\p{N}])/giu;
const CONTEXT = 80;

/** Where each node's quotes stand in the guideline as it is written. A quote that is not there gets no mark. */
export function locateQuotes(guideline: string, nodes: readonly OutlineNode[]): Mark[] {
  const source = lettersOf(guideline);
  return nodes.flatMap(({ id, cite }) =>
    cite.flatMap(({ quote }): Mark[] => {
      const places = placesOf(lettersOf(quote).letters, source);
      return places.flatMap(({ start, end }, index) => {
        // Letters alone cannot tell < from >, or see a "never" just before.
        const around = guideline.slice(
          Math.max(start - CONTEXT, places[index - 1]?.end ?? 0),
          Math.min(end + CONTEXT, places[index + 1]?.start ?? guideline.length),
        );
        return quoteFinder(around)(quote) === undefined ? [] : { start, end, node: id };
      });
    }),
  );
}

interface Letters {
  letters: string;
  /** Where each one stands in its text. */
  offsets: number[];
}

function placesOf(wanted: string, { letters, offsets }: Letters): Omit<Mark, "node">[] {
  if (wanted === "") return [];
  const places = [];
  for (let at = letters.indexOf(wanted); at !== -1; at = letters.indexOf(wanted, at + wanted.length))
    places.push({ start: present(offsets[at]), end: present(offsets[at + wanted.length - 1]) + 1 });
  return places;
}

function lettersOf(text: string): Letters {
  let letters = "";
  const offsets: number[] = [];
  for (const { groups, index } of text.matchAll(PIECE)) {
    letters += groups?.letter?.normalize("NFKC").toLowerCase() ?? "";
    while (offsets.length < letters.length) offsets.push(index);
  }
  return { letters, offsets };
}
