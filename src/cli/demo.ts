import type { Command } from "commander";
import { present } from "../support/errors.ts";
import { type Demo, type DemoOptions, demo, demoSettingsSchema } from "../workflow/demo.ts";
import { addExample, addFlags } from "./flags.ts";
import { estimateText, metricLabel } from "./metric-text.ts";
import { counted, duration, type OutputFlags, paragraphs, print, reportLines, table } from "./output.ts";
import { progressPrinter } from "./progress.ts";
import { stageLine } from "./train.ts";

const ROWS = ["base", "after SFT", "after GUIDER"];
const COLUMNS = ["accuracy", "pccDtw", "faithful"] as const;
/** The model has only ever seen cases with options. */
const TRY_IT =
  '"Sore throat for 20 days. Breathing is quiet. Otherwise healthy." ' +
  '--option Self-care --option "Refer to a specialist" --option "Give penicillin"';

export function define(command: Command): void {
  addExample(addFlags(command, demoSettingsSchema), "").action(
    async ({ json, ...options }: OutputFlags & DemoOptions) =>
      print(await demo({ ...options, onProgress: progressPrinter() }), json, linesOf),
  );
}

function linesOf({ results, differences, chosen, training, report }: Demo): string[] {
  const { cases, guideline, judge, commonestAnswer, seenInTraining: seen } = present(results.at(-1));
  const rows = results.map(({ metrics }, row) => [
    present(ROWS[row]),
    ...COLUMNS.map((name) => estimateText(metrics[name])),
  ]);
  const gain = estimateText(differences.at(-1)?.metrics.accuracy, { isSigned: true });
  return paragraphs([
    [`Trained ${training.model} with ${chosen}`, ...training.stages.map(stageLine)],
    table([["", ...COLUMNS.map(metricLabel)], ...rows]),
    [
      `${counted(cases, "test case")}, with 95% intervals. Guideline in the prompt: ${guideline}. Judge: ${judge}.`,
      `Always giving the commonest answer would score ${commonestAnswer?.accuracy.toFixed(3)}. GUIDER's accuracy less SFT's, paired: ${gain}.`,
      `Training saw ${seen?.pathwaysSeen} of these ${seen?.pathways} pathways, and ${seen?.patientsSeen} of these patients.`,
      "pccDtw is how far the model's steps are from the guideline's. faithful is the right answer by every right step.",
    ],
    [
      ...reportLines(report),
      `That took ${duration(process.uptime())}. Try the trained model:`,
      `  npx guidepath ask --model ${training.run} ${TRY_IT}`,
    ],
  ]);
}
