import type { Command } from "commander";
import {
  type Experiment,
  type ExperimentOptions,
  experiment,
  experimentSettingsSchema,
} from "../workflow/experiment/experiment.ts";
import { markdownOf } from "../workflow/experiment/table-text.ts";
import { reportAfter } from "../workflow/report-after.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { interruptibly } from "./interrupt.ts";
import { counted, type OutputFlags, paragraphs, print, reportLines } from "./output.ts";
import { progressPrinter } from "./progress.ts";

export function define(command: Command): void {
  command.argument("<file>", "a YAML grid of models, strategies, settings, seeds and benchmarks");
  addExample(addFlags(command, experimentSettingsSchema), "experiments/sore-throat.yaml --dry-run").action(
    async (file: string, { json, ...flags }: OutputFlags & Omit<ExperimentOptions, "file">) => {
      const onProgress = progressPrinter();
      const result = await interruptibly((signal) => experiment({ file, ...flags, onProgress, signal }));
      const report = flags.dryRun ? undefined : reportAfter({ runs: [result.run] }, onProgress);
      print({ ...result, report }, json, () => [...linesOf(result, flags.dryRun), ...reportLines(report)]);
      if (!result.isComplete && !flags.dryRun) process.exitCode = EXIT.incomplete;
    },
  );
}

function linesOf(result: Experiment, isDryRun = false): string[] {
  const { run, isComplete, left, failures } = result;
  const work = `${counted(left.evaluations, "evaluation")}, which rest on ${counted(left.stages, "training stage")}`;
  return paragraphs([
    [markdownOf(result).trimEnd()],
    failures,
    [
      ...(isComplete
        ? []
        : [`Left to do: ${work}.${isDryRun ? "" : " Run the same command again to resume."}`]),
      ...(isDryRun ? [] : [`The table is in ${run}, as Markdown, CSV and JSON.`]),
    ],
  ]);
}
