import type { Command } from "commander";
import { type BuildOptions, build } from "../build/build.ts";
import { NOTE_HEADINGS } from "../build/review.ts";
import { buildSettingsSchema } from "../build/settings.ts";
import type { Built } from "../build/summary.ts";
import { groupBy, sum } from "../support/collections.ts";
import { describeProblem } from "../support/errors.ts";
import { EXIT } from "./exit.ts";
import { addExample, addFlags } from "./flags.ts";
import { counted, type OutputFlags, paragraphs, print, table } from "./output.ts";
import { progressPrinter } from "./progress.ts";
import { usageLines } from "./usage-lines.ts";

const MOST_GUIDELINES_SHOWN = 20;
const MOST_NOTES_SHOWN = 5;

export function define(command: Command): void {
  command
    .argument("<file...>", "guidelines (PDF, DOCX, HTML, Markdown or text), or folders of them")
    .requiredOption(
      "--model <model>",
      "drafts the trees and writes the vignettes; any model that `eval` takes",
    )
    .option("--checker <model>", "inspects the trees and verifies the vignettes (default: the same model)")
    .requiredOption(
      "--out <folder>",
      "where the benchmark goes; building there again makes only what has changed",
    );
  addExample(addFlags(command, buildSettingsSchema), "guideline.pdf --model openai:NAME --out bench").action(
    async (files: string[], { json, ...options }: OutputFlags & Omit<BuildOptions, "files">) => {
      const onProgress = progressPrinter();
      const built = await build({ files, ...options, onProgress });
      print(built, json, linesOf);
      if (built.stopped) onProgress({ kind: "status", message: `Stopped: ${built.stopped}` });
      process.exitCode = statusOf(built);
    },
  );
}

function statusOf({ isComplete, cases, review, usage }: Built): number {
  if (!isComplete && !usage.isDryRun) return EXIT.incomplete;
  const hasFailed = cases === 0 || review.some(({ kind }) => kind === "file" || kind === "tree");
  return hasFailed && !usage.isDryRun ? EXIT.checkFailed : EXIT.done;
}

function linesOf(built: Built): string[] {
  const { guidelines, review, usage } = built;
  if (usage.isDryRun) {
    const sections = counted(sum(guidelines.map((one) => one.sections)), "section");
    const guess = `${counted(guidelines.length, "guideline")} in ${sections} might give ${counted(built.trees, "tree")} and ${counted(built.cases, "case")}, if each recommendation gave a question and nothing needed repair.`;
    return paragraphs([
      [guess],
      ...noteSections(review.filter(({ kind }) => kind === "file")),
      usageLines(usage),
    ]);
  }
  const rows = guidelines.map(
    ({ guideline, sections, sectionsRead, trees, cases, recommendations, uncited }) => [
      guideline,
      `${sectionsRead} of ${sections}`,
      `${trees}`,
      `${cases}`,
      `${recommendations - uncited.length} of ${recommendations}`,
    ],
  );
  const header = ["", "sections read", "trees", "cases", "recommendations cited"];
  return paragraphs([
    table([header, ...firstOf(rows, MOST_GUIDELINES_SHOWN, (more) => [more])]),
    ...noteSections(review),
    usageLines(usage),
    closingLines(built),
  ]);
}

function noteSections(review: Built["review"]): string[][] {
  return [...groupBy(review, ({ kind }) => kind)].map(([kind, notes]) => [
    `${NOTE_HEADINGS[kind]}:`,
    ...firstOf(notes.map(describeProblem), MOST_NOTES_SHOWN, String).map(
      (line) => `  ${line.replace(/\s+/g, " ").trim()}`,
    ),
  ]);
}

function firstOf<Line>(
  lines: readonly Line[],
  most: number,
  lineOf: (more: string) => Line,
): readonly Line[] {
  return lines.length > most ? [...lines.slice(0, most), lineOf(`…and ${lines.length - most} more`)] : lines;
}

function closingLines(built: Built): string[] {
  const { benchmark, trees, cases, train, test, pairs, splitBy, made, guidelines, review } = built;
  const uncited = sum(guidelines.map((one) => one.uncited.length));
  const split = splitBy ? `; split by ${splitBy}, ${train} train and ${test} test` : "";
  return [
    `This command read ${counted(made.sections, "section")}, and made ${counted(made.trees, "tree")} and ${counted(made.cases, "case")}.`,
    `${benchmark} holds ${counted(trees, "tree")} and ${counted(cases, "case")}, with ${counted(pairs, "pair")}${split}.`,
    `That took ${counted(built.repairs, "repair")} of trees, with ${counted(built.rewritten, "vignette")} written again and ${built.dropped} dropped.`,
    ...(uncited + review.length > 0
      ? [
          `${built.reviewFile} lists ${counted(uncited, "recommendation")} that no tree cites, and ${counted(review.length, "note")}.`,
        ]
      : []),
    built.isComplete
      ? "Models drafted and checked these trees. Have a clinician read them before you rely on a score."
      : "Incomplete: run the command again to do the rest.",
  ];
}
