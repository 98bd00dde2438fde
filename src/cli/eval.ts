import type { Command } from "commander";
import { type EvaluateOptions, evaluate } from "../evaluate/evaluate.ts";
import type { Evaluation } from "../evaluate/evaluation.ts";
import { evalSettingsSchema } from "../evaluate/settings.ts";
import { reportAfter } from "../workflow/report-after.ts";
import { evaluationLines } from "./eval-lines.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";

type Flags = OutputFlags & Omit<EvaluateOptions, "benchmark" | "models"> & { model?: string[] };

export function define(command: Command): void {
  command
    .argument("<benchmark>", "a benchmark's folder, a case file, medguide, realmedqa or cancerguide")
    .option(
      "--model <model...>",
      "openai:NAME, anthropic:NAME, google:NAME, ollama:NAME, hf:ORG/NAME, http://HOST:PORT/v1#NAME, or a model's or a training run's folder",
    )
    .option("--predictions <file...>", "result files of MEGA-CDP's toolkit, each scored as a model")
    .option("--judge <judge>", "local, lexical (needs no Python), bertscore, or any model (default: local)")
    .option("--patient <model>", "plays the patient in a dialogue (default: the case's facts answer by rule)")
    .option("--out <folder>", "the run's folder (default: under runs/)");
  addExample(
    addFlags(command, evalSettingsSchema),
    "bench --model http://localhost:8080/v1#my-model --judge lexical",
  ).action(async (benchmark: string, { json, model: models, ...options }: Flags) => {
    const onProgress = progressPrinter();
    const evaluation = await evaluate({ benchmark, models, ...options, onProgress });
    const report = evaluation.usage.isDryRun
      ? undefined
      : reportAfter({ runs: [evaluation.run] }, onProgress);
    print({ ...evaluation, report }, json, evaluationLines);
    if (evaluation.stopped) onProgress({ kind: "status", message: `Stopped: ${evaluation.stopped}` });
    process.exitCode = statusOf(evaluation);
  });
}

function statusOf({ isComplete, gates, usage }: Evaluation): number {
  if (usage.isDryRun) return EXIT.done;
  if (!isComplete) return EXIT.incomplete;
  return gates.every(({ passed }) => passed) ? EXIT.done : EXIT.checkFailed;
}
