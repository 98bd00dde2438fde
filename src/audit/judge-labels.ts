import type { OpenJudge } from "../judge/open.ts";
import { CallError, PendingError } from "../model/model.ts";
import { StoppedError } from "../support/errors.ts";
import { forEachConcurrently } from "../support/pool.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Label } from "./labels.ts";
import { auditPairs, type PairAudit, type ScoredPair, scoreLabelledPair } from "./pairs.ts";
import {
  auditPreferences,
  type PreferenceAudit,
  type ScoredPreference,
  scorePreference,
} from "./preferences.ts";

/** Enough to fill an encoder's batches. */
const LABELS_AT_ONCE = 32;

export interface JudgeAudit {
  judge: string;
  gamma: number;
  /** All that it was given: those `scored`, the `errors`, and any that wait for a batch or were not reached. */
  labels: number;
  scored: number;
  /** Lost to a server or to a verdict that could not be read. They are in no figure. */
  errors: number;
  firstError?: string;
  /** Why it stopped early. */
  stopped?: string;
  pairs: PairAudit[];
  preferences: PreferenceAudit[];
}

/** Has one judge score every label, and holds its scores against them. */
export async function judgeLabels(
  labels: readonly Label[],
  { judge, model }: OpenJudge,
  onProgress: OnProgress,
): Promise<JudgeAudit> {
  // Kept in the labels' order, so that intervals do not depend on which reply came first.
  const pairs: ScoredPair[] = [];
  const preferences: ScoredPreference[] = [];
  const errors: string[] = [];
  const task = `Judging with ${judge.name}`;
  let done = 0;
  let stopped: string | undefined;

  async function score([index, label]: [number, Label]): Promise<void> {
    try {
      if (label.kind === "pair") pairs[index] = await scoreLabelledPair(label, judge);
      else preferences[index] = await scorePreference(label, judge);
    } catch (error) {
      if (error instanceof PendingError) return;
      if (!(error instanceof CallError)) throw error;
      errors.push(error.message);
    }
    onProgress({ kind: "count", task, done: ++done, total: labels.length, errors: errors.length });
  }

  await using _ = model;
  await forEachConcurrently([...labels.entries()], model?.concurrency ?? LABELS_AT_ONCE, score).catch(
    (error) => {
      if (!(error instanceof StoppedError)) throw error;
      stopped = error.message;
    },
  );
  return {
    judge: judge.name,
    gamma: judge.gamma,
    labels: labels.length,
    scored: done - errors.length,
    errors: errors.length,
    firstError: errors[0],
    stopped,
    pairs: auditPairs(pairs.filter(Boolean), judge),
    preferences: auditPreferences(preferences.filter(Boolean)),
  };
}
