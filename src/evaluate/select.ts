import type { Case, Split } from "../benchmark/case.ts";
import type { Benchmark } from "../benchmark/read.ts";
import { groupBy } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { Random } from "../support/random.ts";

/** The cases to ask, with each guideline's together so that its prefix is computed once. */
export function selectCases({ cases, file }: Benchmark, split: Split | "all", limit?: number): Case[] {
  const inSplit = cases.filter((one) => split === "all" || one.split === split);
  if (inSplit.length === 0)
    throw new InputError({
      file,
      problem: `No case is in the ${split} split.`,
      fix: "Choose another --split.",
    });
  // A file lists its cases pathway by pathway, so its first few would not stand for it.
  const sample = new Set(new Random("limit").shuffled(inSplit).slice(0, limit));
  const chosen = inSplit.filter((one) => sample.has(one));
  return [...groupBy(chosen, ({ guideline }) => guideline).values()].flat();
}
