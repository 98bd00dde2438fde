import type { Case } from "../benchmark/case.ts";
import type { Benchmark } from "../benchmark/read.ts";
import { groupBy } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import type { EvalSettings } from "./settings.ts";

/** The cases to ask, with each guideline's together so that its prefix is computed once. */
export function selectCases(
  { cases, file }: Benchmark,
  settings: Pick<EvalSettings, "split" | "limit">,
): { split: NonNullable<EvalSettings["split"]>; cases: Case[] } {
  const split = settings.split ?? (cases.some((one) => one.split === "test") ? "test" : "all");
  const inSplit = cases.filter((one) => split === "all" || one.split === split);
  if (inSplit.length === 0)
    throw new InputError({
      file,
      problem: `No case is in the ${split} split.`,
      fix: "Choose another --split.",
    });
  // A file lists its cases pathway by pathway, so its first few would not stand for it.
  const sample = new Set(new Random("limit").shuffled(inSplit).slice(0, settings.limit));
  const chosen = inSplit.filter((one) => sample.has(one));
  return { split, cases: [...groupBy(chosen, ({ guideline }) => guideline).values()].flat() };
}
