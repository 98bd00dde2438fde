import type { Command } from "commander";
import { caseSettingsSchema, type MadeCases, type MakeCasesOptions, makeCases } from "../build/make-cases.ts";
import { addExample, addFlags } from "./flags.ts";
import { counted, type OutputFlags, print } from "./output.ts";

const SHORTAGES = {
  phrases: "has too few phrases for each split to have its own, so stock phrases stand in",
  values: "has too few values between its thresholds for each split to have its own, so they share some",
};

export function define(command: Command): void {
  command
    .argument("<tree...>", "tree files, or folders of them")
    .requiredOption("--out <folder>", "where the benchmark goes");
  addExample(addFlags(command, caseSettingsSchema), "examples --out bench --per-path 10").action(
    (trees: string[], { json, ...options }: OutputFlags & Omit<MakeCasesOptions, "trees">) =>
      print(makeCases({ trees, ...options }), json, caseLines),
  );
}

export function caseLines({
  benchmark,
  cases,
  train,
  test,
  validation,
  thresholdCases,
  pathways,
  overlap,
  shortages = [],
}: MadeCases): string[] {
  return [
    `Wrote ${counted(cases, "case")} on ${counted(pathways.used, "pathway")} to ${benchmark}: ${train} train, ${validation > 0 ? `${validation} validation, ` : ""}${test} test, ${thresholdCases} on or beside a threshold.`,
    ...(test > 0
      ? [
          `The train split shows ${overlap.pathwaysSeen} of the test split's ${counted(overlap.pathways, "pathway")}.`,
        ]
      : []),
    ...shortages.map(({ tree, variable, lacks }) => `${tree}: "${variable}" ${SHORTAGES[lacks]}.`),
    ...(pathways.notCovered > 0
      ? [`No cases for ${counted(pathways.notCovered, "pathway")} where the guideline is silent.`]
      : []),
    ...(pathways.untested > 0
      ? [`No cases for ${counted(pathways.untested, "pathway")} through a question with no \`test\`.`]
      : []),
  ];
}
