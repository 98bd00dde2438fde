import type { Command } from "commander";
import { type AuditOptions, audit, auditSettingsSchema } from "../audit/audit.ts";
import { auditLines } from "./audit-lines.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";

type Flags = OutputFlags & Omit<AuditOptions, "inputs" | "judges"> & { judge?: string[] };

export function define(command: Command): void {
  command
    .argument("<input...>", "files of labelled pairs or preferences, and the folders of finished evaluations")
    .option(
      "--judge <judge...>",
      "local, lexical, bertscore or any model, to hold against the labels (default: local)",
    )
    .option("--out <folder>", "where a model judge's replies are kept (default: under runs/)");
  addExample(addFlags(command, auditSettingsSchema), "labels.jsonl --judge local lexical").action(
    async (inputs: string[], { json, judge: judges, ...options }: Flags) => {
      const result = await audit({ inputs, judges, ...options, onProgress: progressPrinter() });
      print(result, json, auditLines);
      process.exitCode = result.isComplete || result.usage?.isDryRun ? EXIT.done : EXIT.incomplete;
    },
  );
}
