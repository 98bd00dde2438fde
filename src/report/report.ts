import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { readStoredRun, storedBytes } from "../evaluate/stored-run.ts";
import { type Manifest, readManifest } from "../run/run-folder.ts";
import { sum } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { kindOf, readText, writeText } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { MEGABYTE, pastLimit } from "../support/limits.ts";
import { VERSION } from "../support/version.ts";
import type { ReportData } from "./data.ts";
import { showEvaluations } from "./evaluations.ts";
import { pageHtml } from "./page.ts";
import { showTraining, testedModels } from "./trainings.ts";

export const REPORT_FILE = "report.html";
/** Past this a browser is slow to open the page, and its text nears the longest string that it can hold. */
const MOST_RESULTS = 150_000;
/** Of cases and results. Writing takes several times as much memory. */
const MOST_MEGABYTES = 400;
const SHOW_LESS = "Name fewer runs, or evaluate with --limit.";

export interface ReportOptions {
  /** Folders of `eval`, `train` and `experiment`. */
  runs: readonly string[];
  /** `report.html` in the first run, unless given. */
  out?: string;
  /** Runs whose cases and results are larger are refused unread. */
  mostMegabytes?: number;
}

export interface Report {
  file: string;
  bytes: number;
  models: number;
  cases: number;
}

/** Writes one HTML file that shows these runs, and opens with no network. */
export function report({ runs, out, mostMegabytes = MOST_MEGABYTES }: ReportOptions): Report {
  const found = [...new Map(runs.flatMap(runsAt).map((run) => [resolve(run.folder), run])).values()];
  if (runs[0] === undefined || found.length === 0)
    throw new InputError({ problem: "There is no finished run to show.", fix: "Name a run's folder." });
  const file = out ?? join(runs[0], REPORT_FILE);
  requireReplaceable(file);

  const evaluated = found.filter(({ manifest }) => manifest.command === "eval");
  const megabytes = Math.ceil(sum(evaluated.map(({ folder }) => storedBytes(folder))) / MEGABYTE);
  if (megabytes > mostMegabytes) {
    const fix =
      megabytes > MOST_MEGABYTES ? SHOW_LESS : `\`guidepath report\` takes up to ${MOST_MEGABYTES} MB.`;
    throw new InputError(pastLimit(`The cases and results have ${megabytes} MB`, `${mostMegabytes} MB`, fix));
  }
  const evaluations = evaluated.map(({ folder }) => readStoredRun(folder));
  const results = sum(evaluations.map(({ results }) => results.length));
  if (results > MOST_RESULTS) {
    const problem = `These runs have ${results} results, and a report holds ${MOST_RESULTS}.`;
    throw new InputError({ problem, fix: SHOW_LESS });
  }
  const shown = showEvaluations(evaluations);
  const tested = evaluated.flatMap(({ folder, manifest }, index) =>
    testedModels(folder, manifest, present(evaluations[index]).evaluation),
  );
  const trainings = found
    .filter(({ manifest }) => manifest.command === "train")
    .map(({ folder, manifest }) => showTraining(folder, manifest, tested));
  const data: ReportData = { version: VERSION, ...shown, trainings };

  const html = pageHtml({ name: "report", payload: gzipSync(JSON.stringify(data)).toString("base64") });
  writeText(file, html);
  return { file, bytes: Buffer.byteLength(html), models: data.entries.length, cases: data.cases.length };
}

function runsAt(folder: string): { folder: string; manifest: Manifest }[] {
  const manifest = readManifest(folder);
  if (manifest?.command === "eval" || manifest?.command === "train") return [{ folder, manifest }];
  // An experiment's results may have come from another machine, without their runs.
  if (manifest?.command === "experiment")
    return ((manifest.runs ?? []) as string[])
      .map((run) => fileIn(folder, run))
      .filter((run) => ["eval", "train"].includes(readManifest(run)?.command ?? ""))
      .flatMap(runsAt);
  throw new InputError({
    file: folder,
    problem: kindOf(folder)
      ? "This is not a run of `eval`, `train` or `experiment`."
      : "There is no such folder.",
    fix: "Name the folder that one of those commands printed.",
  });
}

/** A slip in --out must not cost a run its results, or a benchmark its cases. */
function requireReplaceable(file: string): void {
  const kind = kindOf(file);
  if (kind === undefined || (kind === "file" && /\.html?$/i.test(file) && isOurs(readText(file)))) return;
  throw new InputError({
    file,
    problem: "This exists, and is not a report.",
    fix: "Give --out another file's name.",
  });
}

function isOurs(html: string): boolean {
  return html === "" || html.includes('data-guidepath="report"');
}
