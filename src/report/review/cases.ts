import { join } from "node:path";
import type { Case } from "../../benchmark/case.ts";
import { fieldNamed, parseCase } from "../../benchmark/fields.ts";
import type { Benchmark } from "../../benchmark/read.ts";
import { agrees, reviewOf, standingOf, treesOf } from "../../benchmark/standing.ts";
import { getOrSet } from "../../support/collections.ts";
import { InputError, present } from "../../support/errors.ts";
import { readText, writeText } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { readTreeContent, type TreeContent } from "../../tree/content.ts";
import type { CaseChange, ReviewedCase } from "./api.ts";
import { requireVersion } from "./version.ts";

/** Trees by their text. Parsing them all again would be most of the wait after each verdict. */
export type ParsedTrees = Map<string, TreeContent>;

export function reviewedCases(benchmark: Benchmark, parsed: ParsedTrees): ReviewedCase[] {
  const trees = treesOf(benchmark, (file) => getOrSet(parsed, readText(file), () => readTreeContent(file)));
  return benchmark.cases.map((one) => {
    const { id, language, tree, nodes, vignette, pathway, questions, options, outcome, facts } = one;
    return {
      ...{ id, language, tree, nodes, vignette, pathway, questions, options, outcome, facts },
      version: hashOf(one),
      standing: standingOf(one, trees.get(tree ?? "")),
      review: reviewOf(one),
    };
  });
}

/** Rewrites the case's own line, and no other. */
export function changeCase(benchmark: Benchmark, { id, version, fields = {}, review }: CaseChange): void {
  const original = benchmark.cases.find((one) => one.id === id);
  requireVersion(version, original ? hashOf(original) : "");
  const lines = readText(benchmark.file).split("\n");
  const index = present(benchmark.placeOf(present(original)).line) - 1;
  const row = JSON.parse(present(lines[index]));
  for (const [field, value] of Object.entries({ ...fields, review })) {
    // The file may spell a field in its own letter case.
    row[Object.keys(row).find((key) => fieldNamed(key) === field) ?? field] = value ?? undefined;
  }
  const line = JSON.stringify(row);
  const { value: changed, problems } = parseCase(JSON.parse(line));
  if (changed === undefined) throw new InputError(problems);
  if (Object.keys(fields).length > 0)
    requireAgreement(benchmark, { ...present(original), ...changed } as Case);
  writeText(benchmark.file, lines.with(index, line).join("\n"));
}

function requireAgreement({ folder }: Benchmark, changed: Case): void {
  if (changed.tree === undefined || changed.treeHash === undefined) return;
  if (agrees(changed, readTreeContent(join(folder, changed.tree)).tree)) return;
  throw new InputError({
    problem: "This case's facts, steps and outcome would not be those of a pathway of its tree.",
    fix: "Make them agree with the tree, edit the tree, or reject the case.",
  });
}
