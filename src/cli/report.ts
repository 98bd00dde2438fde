import type { Command } from "commander";
import { type Report, report } from "../report/report.ts";
import { addExample } from "./flags.ts";
import { counted, type OutputFlags, print } from "./output.ts";

export function define(command: Command): void {
  command
    .argument("<run...>", "folders of `eval`, `train` and `experiment`")
    .option("--out <file>", "the HTML file (default: report.html in the first run)");
  addExample(command, "runs/base runs/trained --out report.html").action(
    (runs: string[], { json, out }: OutputFlags & { out?: string }) =>
      print(report({ runs, out }), json, linesOf),
  );
}

function linesOf({ file, bytes, models, cases }: Report): string[] {
  const contents = models === 0 ? "" : `${counted(models, "model")} on ${counted(cases, "case")}, `;
  return [`Report: ${file} (${contents}${(bytes / 1e6).toFixed(1)} MB)`];
}
