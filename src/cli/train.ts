import type { Command } from "commander";
import { describeMeasures } from "../train/log.ts";
import { trainSettingsSchema } from "../train/settings.ts";
import type { StageSummary } from "../train/summary.ts";
import { type TrainOptions, type TrainResult, train } from "../train/train.ts";
import { reportAfter } from "../workflow/report-after.ts";
import { addExample, addFlags } from "./flags.ts";
import { interruptibly } from "./interrupt.ts";
import { counted, duration, type OutputFlags, print, reportLines } from "./output.ts";
import { progressPrinter } from "./progress.ts";
import { usageLines } from "./usage-lines.ts";

/** Over fewer, the first and last rewards differ by their cases, and not by what was learnt. */
const LEAST_STEPS_FOR_A_TREND = 20;

export function define(command: Command): void {
  command
    .argument("<benchmark...>", "a benchmark's folder, a case file or medguide; several are mixed")
    .option("--model <model>", "hf:ORG/NAME, or a model's folder (--from implies it)")
    .option("--settings <file>", "a YAML file of any of the settings below; flags win over it")
    .option("--out <folder>", "the run's folder (default: under runs/)");
  addExample(
    addFlags(command, trainSettingsSchema),
    "bench --model hf:HuggingFaceTB/SmolLM2-135M-Instruct --steps 10 --out runs/first",
  ).action(
    async (benchmark: string[], { json, cache, ...flags }: OutputFlags & Omit<TrainOptions, "benchmark">) => {
      // Without --no-cache commander says true, which would overrule a file.
      const options = { benchmark, ...flags, ...(!cache && { cache }), onProgress: progressPrinter() };
      const result = await interruptibly((signal) => train({ ...options, signal }));
      const report = reportAfter({ runs: [result.run] }, options.onProgress);
      print({ ...result, report }, json, () => [...linesOf(result), ...reportLines(report)]);
    },
  );
}

function linesOf({ run, merged, cases, validationCases, tooLong, stages, usage }: TrainResult): string[] {
  const others = [
    ...(validationCases > 0 ? [`${validationCases} held out for validation`] : []),
    ...(tooLong.length > 0 ? [`${tooLong.length} left out as too long`] : []),
  ];
  return [
    `${[`${counted(cases, "case")} to train on`, ...others].join(", ")}.`,
    ...stages.map(stageLine),
    ...(usage ? usageLines(usage) : []),
    `The adapter is in ${run}. Use it with --model ${run}`,
    ...(merged ? [`The whole model is in ${merged}.`] : []),
  ];
}

export function stageLine({
  name,
  steps,
  seconds,
  first,
  last,
  groups,
  meanReward,
  unequalGroups,
  validation,
}: StageSummary): string {
  const change = (field: "loss" | "reward"): string[] =>
    first?.[field] === undefined
      ? []
      : [`${field} ${first[field].toFixed(3)} → ${last?.[field]?.toFixed(3)}`];
  const facts = [
    `${counted(steps, "update")} in ${duration(seconds)}`,
    ...change("loss"),
    ...(steps < LEAST_STEPS_FOR_A_TREND && meanReward !== undefined
      ? [`mean reward ${meanReward.toFixed(3)}`]
      : change("reward")),
    ...(groups === undefined
      ? []
      : [
          `${unequalGroups} of ${groups} groups had unequal rewards`,
          `KL from the SFT model ${last?.kl?.toPrecision(2)}`,
        ]),
    ...(validation ? [`validation ${describeMeasures(validation)}`] : []),
  ];
  return `${name}: ${facts.join("; ")}.`;
}
