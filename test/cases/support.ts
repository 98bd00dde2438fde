import { stringify } from "yaml";
import { makeCases } from "../../src/build/make-cases.ts";
import { project } from "../support/project.ts";

/** What `cases` says and writes for these trees. */
export function madeFrom(trees, options = {}) {
  const files = Object.fromEntries(trees.map((tree, index) => [`tree${index || ""}.yaml`, stringify(tree)]));
  const { path, rows } = project(files);
  const made = makeCases({ trees: Object.keys(files).map(path), out: path("out"), perPath: 40, ...options });
  return { made, cases: rows("out/cases.jsonl"), out: path("out") };
}

export const sentencesOf = ({ vignette }) =>
  vignette
    .replace(/\d+(\.\d+)?/g, "#")
    .split(/\.(?: |$)/)
    .filter(Boolean);

export const numbersOf = ({ facts }) =>
  Object.entries(facts).flatMap(([name, value]) => (typeof value === "number" ? `${name} ${value}` : []));

export function sharedBetweenSplits(cases, partsOf) {
  const splits = new Map();
  for (const one of cases)
    for (const part of partsOf(one)) splits.set(part, new Set(splits.get(part)).add(one.split));
  return [...splits].flatMap(([part, its]) => (its.size > 1 ? part : []));
}
