import type { Command } from "commander";
import { trainSettingsSchema } from "../train/settings.ts";
import type { StageSummary } from "../train/summary.ts";
import { type TrainOptions, type TrainResult, train } from "../train/train.ts";
import { addExample, addFlags } from "./flags.ts";
import { counted, duration, type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";

export function define(command: Command): void {
  command
    .argument("<benchmark...>", "a benchmark's folder, a case file or medguide; several are mixed")
    .requiredOption("--model <model>", "hf:ORG/NAME, or a model's folder")
    .option("--out <folder>", "the run's folder (default: under runs/)");
  addExample(
    addFlags(command, trainSettingsSchema),
    "bench --model hf:HuggingFaceTB/SmolLM2-135M-Instruct --steps 10 --out runs/first",
  ).action(async (benchmark: string[], { json, ...options }: OutputFlags & Omit<TrainOptions, "benchmark">) =>
    print(await train({ benchmark, ...options, onProgress: progressPrinter() }), json, linesOf),
  );
}

function linesOf({ run, cases, tooLong, stages }: TrainResult): string[] {
  return [
    `${counted(cases, "case")} to train on${tooLong.length > 0 ? `, and ${tooLong.length} left out as too long` : ""}.`,
    ...stages.map(stageLine),
    `The adapter is in ${run}. Use it with --model ${run}`,
  ];
}

export function stageLine({
  name,
  steps,
  seconds,
  first,
  last,
  groups,
  unequalGroups,
}: StageSummary): string {
  const change = (field: "loss" | "reward"): string[] =>
    first?.[field] === undefined
      ? []
      : [`${field} ${first[field].toFixed(3)} → ${last?.[field]?.toFixed(3)}`];
  const facts = [
    `${counted(steps, "update")} in ${duration(seconds)}`,
    ...change("loss"),
    ...change("reward"),
    ...(groups === undefined
      ? []
      : [
          `${unequalGroups} of ${groups} groups had unequal rewards`,
          `KL from the SFT model ${last?.kl?.toPrecision(2)}`,
        ]),
  ];
  return `${name}: ${facts.join("; ")}.`;
}
