import type { Command } from "commander";
import { type CheckResult, check } from "../build/check.ts";
import { describeProblem } from "../support/errors.ts";
import { EXIT } from "./exit.ts";
import { addExample } from "./flags.ts";
import { counted, type OutputFlags, print } from "./output.ts";
import { statisticsLines } from "./statistics-lines.ts";

export function define(command: Command): void {
  addExample(command, "examples/sore-throat.yaml")
    .argument("<path>", "a tree file, a folder of trees, a case file or a benchmark's folder")
    .action(async (path: string, { json }: OutputFlags) => {
      const result = await check(path);
      print(result, json, linesOf);
      if (!result.ok) process.exitCode = EXIT.checkFailed;
    });
}

function linesOf({ ok, problems, trees, pathways, cases, notes = [], statistics }: CheckResult): string[] {
  const opening = [...(statistics ? [...statisticsLines(statistics), ""] : []), ...notes];
  if (!ok) return [...opening, ...problems.map(describeProblem), `${counted(problems.length, "problem")}.`];
  const contents = [
    counted(trees, "tree"),
    counted(pathways, "pathway"),
    ...(cases === undefined ? [] : [counted(cases, "case")]),
  ];
  return [...opening, `No problems in ${contents.join(", ")}.`];
}
