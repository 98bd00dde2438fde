import { distance } from "fastest-levenshtein";

/** The name that a misspelt one most likely stands for. Letter case is free, and `mostEdits` bounds the rest. */
export function nearestName(
  misspelt: string,
  names: Iterable<string>,
  mostEdits = Math.min(2, Math.floor(misspelt.length / 2.5)),
): string | undefined {
  return [...names]
    .filter(({ length }) => Math.abs(length - misspelt.length) <= mostEdits)
    .map((name) => ({ name, edits: distance(misspelt.toLowerCase(), name.toLowerCase()) }))
    .filter(({ edits }) => edits <= mostEdits)
    .sort((a, b) => a.edits - b.edits)[0]?.name;
}

/** A remedy that names the likely spelling, if there is one. */
export function didYouMean(misspelt: string, names: Iterable<string>): string | undefined {
  const name = nearestName(misspelt, names);
  return name === undefined ? undefined : `Did you mean "${name}"?`;
}
