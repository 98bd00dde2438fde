import { resolve } from "node:path";
import { z } from "zod";
import { Engine } from "../engine/engine.ts";
import {
  type JudgeInput,
  type JudgeSpec,
  judgeSettingsSchema,
  openJudge,
  parseJudgeSpec,
} from "../judge/open.ts";
import { Calls, REPLIES_FILE } from "../model/calls.ts";
import { callSettingsSchema } from "../model/settings.ts";
import type { CallReport } from "../model/usage.ts";
import { defaultRunFolder, RunFolder, readManifest } from "../run/run-folder.ts";
import { unique } from "../support/collections.ts";
import { InputError, present } from "../support/errors.ts";
import { kindOf } from "../support/files.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { flagOf, parseOptions } from "../support/schema.ts";
import { type JudgeAudit, judgeLabels } from "./judge-labels.ts";
import type { Label } from "./labels.ts";
import { readLabels } from "./read-labels.ts";
import { auditRuns, type RunsAudit } from "./runs.ts";

export const auditSettingsSchema = z.strictObject({
  ...judgeSettingsSchema.shape,
  ...callSettingsSchema.shape,
});
type AuditSettings = z.output<typeof auditSettingsSchema>;

export interface AuditOptions extends z.input<typeof auditSettingsSchema> {
  /** Files of labels, and the folders of finished evaluations. */
  inputs: readonly string[];
  /** Each is held against the labels. `local` unless given. */
  judges?: readonly JudgeInput[];
  /** Where a model judge's replies are kept. */
  out?: string;
  onProgress?: OnProgress;
}

export interface Audit extends Partial<RunsAudit> {
  /** Whether every judge scored every label. If not, the same call again does the rest. */
  isComplete: boolean;
  judges: JudgeAudit[];
  /** Preferences for neither flow, which are left out. */
  ties: number;
  /** The folder of a model judge's replies. */
  run?: string;
  usage?: CallReport;
}

/** Holds judges and metrics against people's labels, and runs' scores against each other. */
export async function audit({
  inputs,
  onProgress = ignoreProgress,
  ...options
}: AuditOptions): Promise<Audit> {
  const { judges = ["local"], out, ...rest } = options;
  const settings = parseOptions(auditSettingsSchema, rest);
  const specs = unique(judges).map(parseJudgeSpec);
  const { files, folders } = sortInputs(inputs, options);
  const given = (await Promise.all(files.map(readLabels))).flat();
  const labels = given.filter(({ kind, preferred }) => kind === "pair" || preferred !== "tie");
  const findings = { ties: given.length - labels.length, ...(folders.length > 0 && auditRuns(folders)) };
  if (labels.length === 0) return { isComplete: true, judges: [], ...findings };

  const isPaidFor = specs.some(({ kind }) => kind === "model");
  const folder = isPaidFor ? (out ?? defaultRunFolder("audit", present(files[0]), [])) : undefined;
  return { ...(await judgeAll(labels, specs, settings, folder, onProgress)), ...findings };
}

function sortInputs(
  inputs: readonly string[],
  options: Omit<AuditOptions, "inputs">,
): Record<"files" | "folders", string[]> {
  const missing = inputs.find((input) => kindOf(input) === undefined);
  if (missing !== undefined)
    throw new InputError({
      file: missing,
      problem: "There is no such file or folder.",
      fix: "Check the path.",
    });
  if (inputs.length === 0)
    throw new InputError({ problem: "There is nothing to audit.", fix: "Name a file of labels, or a run." });
  const distinct = [...new Map(inputs.map((input) => [resolve(input), input])).values()];
  const files = distinct.filter((input) => kindOf(input) === "file");
  const idle = (["judges", "judgeRuns", "gamma"] as const).find((name) => options[name] !== undefined);
  if (files.length === 0 && idle) {
    throw new InputError({
      problem: `${flagOf(idle === "judges" ? "judge" : idle)} needs a file of labels: a run keeps its own scores.`,
      fix: "To compare judges on a run, copy its folder and evaluate again with the copy as --out.",
    });
  }
  return { files, folders: distinct.filter((input) => !files.includes(input)) };
}

async function judgeAll(
  labels: readonly Label[],
  specs: readonly JudgeSpec[],
  settings: AuditSettings,
  folder: string | undefined,
  onProgress: OnProgress,
): Promise<Omit<Audit, "ties">> {
  using run = folder && !settings.dryRun ? new RunFolder(folder, "audit", [REPLIES_FILE]) : undefined;
  const earlier = folder ? readManifest(folder) : undefined;
  // What answers at a URL can change, so a finished audit's replies do not stand for a new one's.
  const round = Number(earlier?.round ?? 1) + Number(earlier?.isFinished === true && !settings.batchIn);
  await using engine = new Engine(onProgress);
  await using calls = new Calls(settings, { engine, folder, round, onProgress });
  // All are opened first, so that a missing key shows before any work is done.
  const opened = [];
  for (const spec of specs) opened.push(await openJudge(spec, settings, engine, calls));

  run?.record({ settings, round, isFinished: false });
  const judges: JudgeAudit[] = [];
  for (const one of opened)
    judges.push(await judgeLabels(labels, one, settings.dryRun ? ignoreProgress : onProgress));
  const isComplete = !settings.dryRun && judges.every(({ scored }) => scored === labels.length);
  run?.record({ settings, round, isFinished: isComplete });
  return { isComplete, judges: settings.dryRun ? [] : judges, run: folder, usage: calls.finish() };
}
