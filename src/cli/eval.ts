import type { Command } from "commander";
import { type EvaluateOptions, evaluate } from "../evaluate/evaluate.ts";
import { evalSettingsSchema } from "../evaluate/settings.ts";
import { evaluationLines } from "./eval-lines.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";

type Flags = OutputFlags & Omit<EvaluateOptions, "benchmark" | "models"> & { model: string[] };

export function define(command: Command): void {
  command
    .argument("<benchmark>", "a benchmark's folder, or a case file")
    .requiredOption(
      "--model <model...>",
      "hf:ORG/NAME, http://HOST:PORT/v1#NAME, or a model's or a training run's folder",
    )
    .option("--out <folder>", "the run's folder (default: under runs/)");
  addExample(
    addFlags(command, evalSettingsSchema),
    "bench --model http://localhost:8080/v1#my-model --judge lexical",
  ).action(async (benchmark: string, { json, model: models, ...options }: Flags) => {
    const evaluation = await evaluate({ benchmark, models, ...options, onProgress: progressPrinter() });
    print(evaluation, json, evaluationLines);
    if (evaluation.results.some(({ errors }) => errors > 0)) process.exitCode = EXIT.incomplete;
  });
}
