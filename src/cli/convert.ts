import type { Command } from "commander";
import { type Conversion, type ConvertOptions, convert, convertSettingsSchema } from "../convert/convert.ts";
import { addExample, addFlags } from "./flags.ts";
import { counted, type OutputFlags, print } from "./output.ts";
import { progressPrinter } from "./progress.ts";

/** `--json` has them all. */
const MOST_NOTES = 60;

export function define(command: Command): void {
  command
    .argument("<input>", "cases in any format that eval reads, trees, FHIR plans, or a run of eval")
    .requiredOption("--out <path>", "the file or folder to write");
  addExample(addFlags(command, convertSettingsSchema), "plan.json --to tree --out trees").action(
    async (input: string, { json, ...options }: OutputFlags & Omit<ConvertOptions, "input">) =>
      print(await convert({ input, ...options, onProgress: progressPrinter() }), json, linesOf),
  );
}

function linesOf({ out, cases, trees, results, notes }: Conversion): string[] {
  const written = Object.entries({ case: cases, tree: trees, result: results }).flatMap(([noun, count]) =>
    count ? counted(count, noun) : [],
  );
  return [
    `Wrote ${written.join(" and ")} to ${out}.`,
    ...notes.slice(0, MOST_NOTES).map((note) => `- ${note}`),
    ...(notes.length > MOST_NOTES ? [`…and ${notes.length - MOST_NOTES} more, which --json lists.`] : []),
  ];
}
