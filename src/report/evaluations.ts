import { basename, resolve } from "node:path";
import type { Case } from "../benchmark/case.ts";
import { isOwnPathway } from "../evaluate/diagnosis.ts";
import type { ModelResult } from "../evaluate/evaluation.ts";
import type { Measured } from "../evaluate/measures.ts";
import { measuredIn, type StoredRun } from "../evaluate/stored-run.ts";
import { type Difference, difference } from "../evaluate/summary.ts";
import type { ModelUsage } from "../model/usage.ts";
import type { Score } from "../score/score-reply.ts";
import { getOrSet, groupBy, sum } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import type { ReportData, ShownCase, Spent } from "./data.ts";
import { DrawnTrees } from "./drawn-trees.ts";

interface Contender {
  run: StoredRun;
  result: ModelResult;
  label: string;
}

export function showEvaluations(runs: readonly StoredRun[]): Omit<ReportData, "version" | "trainings"> {
  const contenders = contendersOf(runs);
  const trees = new DrawnTrees();
  const cases = new Map<string, ShownCase>();
  for (const run of runs) {
    const results = groupBy(run.results, (result) => result.case);
    for (const one of run.cases) {
      const place = trees.place(one, run.trees[one.tree ?? ""]);
      const key = runs.length === 1 ? one.id : `${place.tree} ${one.options} ${identityOf(one)}`;
      const shown = getOrSet(cases, key, (): ShownCase => ({ ...storyOf(one), ...place, results: [] }));
      for (const { model, error, reply, dialogue, score } of results.get(one.id) ?? []) {
        const entry = contenders.findIndex((other) => other.run === run && other.result.model === model);
        const leftAt = score && wrongTurn(one, score, shown.nodes.length);
        shown.results.push({ entry, error, reply, dialogue, score: score && rounded(score), leftAt });
      }
      shown.results.sort((a, b) => a.entry - b.entry);
    }
  }
  return {
    runs: runs.map(({ folder, usages, evaluation: { isComplete, gates, unfit } }) => {
      return { name: nameOf(folder), isComplete, gates, unfit, spent: totals(usages) };
    }),
    entries: contenders.map(({ result, label }) => ({ ...result, label })),
    differences: [...runs.flatMap((run) => ownDifferences(run, contenders)), ...acrossRuns(contenders)],
    trees: trees.all,
    cases: [...cases.values()],
  };
}

/** A whole path could name the user. */
export function nameOf(folder: string): string {
  return basename(resolve(folder));
}

function totals(usages: readonly ModelUsage[]): Spent[] {
  return [...groupBy(usages, ({ role, model }) => `${role} ${model}`).values()].map((some) => {
    const total = (field: Exclude<keyof Spent, "role" | "model">): number =>
      sum(some.map((one) => one[field] ?? 0));
    const { role, model } = present(some[0]);
    // A sum over only the commands that had a price would understate the cost.
    const isPriced =
      some.some(({ cost }) => cost !== undefined) &&
      some.every(({ cost, calls }) => cost !== undefined || calls === 0);
    return {
      role,
      model,
      calls: total("calls"),
      failures: total("failures"),
      inputTokens: total("inputTokens"),
      outputTokens: total("outputTokens"),
      cost: isPriced ? total("cost") : undefined,
    };
  });
}

function contendersOf(runs: readonly StoredRun[]): Contender[] {
  const all = runs.flatMap((run, index) => run.evaluation.results.map((result) => ({ run, index, result })));
  const namesDiffer = new Set(runs.map(({ folder }) => nameOf(folder))).size === runs.length;
  const byModel = groupBy(all, ({ result }) => result.model);
  return all.map(({ run, index, result }) => {
    const where = namesDiffer ? nameOf(run.folder) : index + 1;
    const isAlone = byModel.get(result.model)?.length === 1;
    return { run, result, label: isAlone ? result.model : `${result.model} (${where})` };
  });
}

function storyOf(clinicalCase: Case): Omit<ShownCase, "nodes" | "results"> {
  const { id, guideline, language, vignette, question, options, outcome, acceptable, forbidden } =
    clinicalCase;
  return { id, guideline, language, vignette, question, options, outcome, acceptable, forbidden };
}

/** Two benchmarks can use one id for different cases. Options do not count, as a run may hide them. */
function identityOf({ id, vignette, pathway, outcome }: Case): string {
  return hashOf([id, vignette, pathway, outcome]);
}

function wrongTurn(clinicalCase: Case, { pathway, correct }: Score, nodes: number): number | undefined {
  if (nodes === 0 || !pathway?.scores[0]?.length || !isOwnPathway(clinicalCase, pathway.reference))
    return undefined;
  if (correct && pathway.departure === undefined) return nodes;
  // Every step was right, so it went wrong at the leaf.
  return Math.min(pathway.departure ?? nodes, nodes - 1);
}

/** A matrix's digits would be most of a report's size. */
function rounded(score: Score): Score {
  const { pathway } = score;
  const scores = pathway?.scores.map((row) => row.map((value) => Math.round(100 * value) / 100));
  return pathway && scores ? { ...score, pathway: { ...pathway, scores } } : score;
}

function ownDifferences(run: StoredRun, contenders: readonly Contender[]): Difference[] {
  const labelOf = (model: string): string =>
    present(contenders.find((one) => one.run === run && one.result.model === model)).label;
  return run.evaluation.differences.map((one) => ({
    ...one,
    model: labelOf(one.model),
    baseline: labelOf(one.baseline),
  }));
}

/** Each model of a later run, against the first model that was judged alike on some of its cases. */
function acrossRuns(contenders: readonly Contender[]): Difference[] {
  const measured = new Map<Contender, Measured[]>();
  const named = (one: Contender): [string, Measured[]] => [
    one.label,
    getOrSet(measured, one, () => measuredOf(one)),
  ];
  const judging = ({ result }: Contender): string => `${result.judge} ${result.protocol}`;
  return contenders.flatMap((one, index) => {
    for (const other of contenders.slice(0, index)) {
      if (other.run === one.run || judging(other) !== judging(one)) continue;
      const paired = difference(named(one), named(other));
      if (paired.cases > 0) return paired;
    }
    return [];
  });
}

function measuredOf({ run, result }: Contender): Measured[] {
  return measuredIn(run, result.model).map((row) => ({
    ...row,
    clinicalCase: { ...row.clinicalCase, id: identityOf(row.clinicalCase) },
  }));
}
