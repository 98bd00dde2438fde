import { rmSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../engine/engine.ts";
import { openJudge } from "../judge/open.ts";
import { Calls, REPLIES_FILE } from "../model/calls.ts";
import { RunFolder, readManifest } from "../run/run-folder.ts";
import { ignoreProgress, type OnProgress } from "../support/progress.ts";
import { VERSION } from "../support/version.ts";
import { type Evaluation, measuredOf, resultOf } from "./evaluation.ts";
import { checkGate } from "./gates.ts";
import { type EvaluateInput, type Job, jobOf, manifestOf, roundOf } from "./job.ts";
import { type Plan, planFor } from "./plan.ts";
import { withPublishedScores } from "./published.ts";
import { replay, SAVED_REPLIES } from "./replay.ts";
import { RESULTS_FILE, Results, SUPERSEDED_FILE } from "./results.ts";
import { type Running, runPlans } from "./run-plans.ts";
import { trialSettingsOf } from "./settings.ts";
import { singleTurn } from "./single-turn.ts";
import { ASKED_FILE, SUMMARY_FILE, saveAsked, saveEnding, TREES_FILE, USAGE_FILE } from "./stored-run.ts";
import { differences } from "./summary.ts";

const CONTENTS = [
  REPLIES_FILE,
  RESULTS_FILE,
  SUPERSEDED_FILE,
  SUMMARY_FILE,
  ASKED_FILE,
  TREES_FILE,
  USAGE_FILE,
];
/** Enough cases at an encoder, or at a user's function, to keep it from holding up the model. */
const JUDGE_SLACK = 32;

export interface EvaluateOptions extends EvaluateInput {
  onProgress?: OnProgress;
}

/** Scores models' flows and answers on a benchmark. The same call again resumes it. */
export async function evaluate({
  onProgress = ignoreProgress,
  ...input
}: EvaluateOptions): Promise<Evaluation> {
  const job = await jobOf(input, onProgress);
  const { folder, settings, benchmark, conditions } = job;
  for (const message of job.warnings) onProgress({ kind: "warning", message });

  using run = settings.dryRun ? undefined : new RunFolder(folder, "eval", CONTENTS);
  const round = roundOf(job, readManifest(folder));
  await using engine = new Engine(onProgress);
  await using calls = new Calls(settings, { engine, folder, round, onProgress });
  const { plans, ...running } = await prepare(job, round, engine, calls);
  if (run === undefined) {
    const stopped = await runPlans(plans, { ...running, onProgress });
    return {
      run: folder,
      isComplete: false,
      stopped,
      unfit: benchmark.unfit,
      results: [],
      differences: [],
      gates: [],
      usage: calls.finish(),
    };
  }

  run.record({ ...manifestOf(job), round, isFinished: false });
  rmSync(join(folder, SUMMARY_FILE), { force: true });
  saveAsked(folder, job.cases, benchmark);
  const saved = new Results(folder, new Set(plans.flatMap(({ tasks }) => tasks.map(({ key }) => key))));
  const stopped = await runPlans(plans, { ...running, results: saved, onProgress });

  const measured = plans.map((plan) => ({ plan, rows: measuredOf(plan, saved) }));
  const results = measured.map(({ plan, rows }) =>
    resultOf(plan, rows, { results: saved, conditions, trainSplit: job.trainSplit }),
  );
  const evaluation = {
    run: folder,
    isComplete: results.every(({ scored, cases }) => scored === cases),
    stopped,
    unfit: benchmark.unfit,
    results,
    differences: differences(new Map(measured.map(({ plan, rows }) => [plan.spec.name, rows]))),
    gates: results.flatMap((result) => job.gates.map((gate) => checkGate(gate, result))),
    usage: calls.finish(),
  };
  saveEnding(evaluation);
  run.record({ ...manifestOf(job), round, isFinished: evaluation.isComplete });
  return evaluation;
}

/** Opens the judge, the patient and the models, and lays out the work. */
async function prepare(
  job: Job,
  round: number,
  engine: Engine,
  calls: Calls,
): Promise<{ plans: Plan[] } & Pick<Running, "judge" | "slack">> {
  const { benchmark, cases, settings } = job;
  const judging = await openJudge(job.judge, settings, engine, calls);
  const patient = job.patient && (await calls.open(job.patient, "patient"));
  const trial = trialSettingsOf(settings);
  const usual =
    trial.setting === "multi"
      ? (await import("./multi-turn.ts")).multiTurn(trial, benchmark, patient)
      : singleTurn(trial, trial.reply === "free" ? judging.model?.ask : undefined);
  const trialOf = withPublishedScores(usual, settings, job.commonestGraded, judging.model?.ask);
  const identity = [
    VERSION,
    trial,
    ...[judging, patient].map((one) => [one?.identity, one?.canChange && round]),
  ];
  const plans: Plan[] = [];
  for (const candidate of job.candidates) {
    const { spec, predictions } = candidate;
    const model = predictions ? SAVED_REPLIES : await calls.open(spec, "model");
    const planning = {
      benchmark,
      cases,
      trialOf: predictions ? replay(predictions, trial) : trialOf,
      identity,
      round,
      isDryRun: settings.dryRun,
    };
    plans.push(planFor(candidate, model, planning));
  }
  const slack =
    (judging.model?.concurrency ?? (job.judge.kind === "lexical" ? 0 : JUDGE_SLACK)) +
    (patient?.concurrency ?? 0);
  return { plans, judge: judging.judge, slack };
}
