import { mean, sum } from "../support/collections.ts";
import type { StepRecord, TrainingLog, ValidationRecord } from "./log.ts";

const MOST_IDS_IN_A_WARNING = 5;

export interface StageSummary {
  name: string;
  /** The folder of the adapter as this stage left it. */
  adapter: string;
  steps: number;
  seconds: number;
  first?: Omit<StepRecord, "sample">;
  last?: Omit<StepRecord, "sample">;
  /** The last one. */
  validation?: ValidationRecord;
  /** In a stage with rewards: the groups of rollouts, and those whose rewards differed. */
  groups?: number;
  meanReward?: number;
  unequalGroups?: number;
}

export function summarizeStage(name: string, adapter: string, log: TrainingLog): StageSummary {
  const records = log.steps
    .read()
    .flatMap(({ sample: _, ...record }) => (record.stage === name ? record : []));
  const rewarded = records.filter(({ unequalGroups }) => unequalGroups !== undefined);
  const total = (field: "cases" | "unequalGroups"): number | undefined =>
    rewarded.length === 0 ? undefined : sum(rewarded.map((record) => record[field] ?? 0));
  return {
    name,
    adapter,
    steps: records.length,
    seconds: sum(records.map(({ seconds }) => seconds)),
    first: records[0],
    last: records.at(-1),
    validation: log.validations.read().findLast(({ stage }) => stage === name),
    groups: total("cases"),
    meanReward: rewarded.length === 0 ? undefined : mean(rewarded.flatMap(({ reward }) => reward ?? [])),
    unequalGroups: total("unequalGroups"),
  };
}

export function lengthWarnings(tooLong: readonly string[], cases: number): string[] {
  if (tooLong.length === 0) return [];
  const ids = tooLong.slice(0, MOST_IDS_IN_A_WARNING).join(", ");
  const more = tooLong.length > MOST_IDS_IN_A_WARNING ? " and others" : "";
  return [`Left out as too long: ${tooLong.length} of ${cases} cases (${ids}${more}).`];
}

/** Signs that a stage ran, but had nothing to learn from. */
export function stageWarnings(name: string, log: readonly StepRecord[]): string[] {
  const records = log.filter(({ stage }) => stage === name);
  const isAlwaysZero = (field: "unequalGroups" | "withFlow"): boolean =>
    records.length > 0 && records.every((record) => record[field] === 0);
  const ungraded = sum(records.map(({ ungradedGroups = 0 }) => ungradedGroups));
  const groups = sum(records.map(({ cases }) => cases));
  return [
    ...(ungraded > 0
      ? [`In the ${name} stage ${ungraded} of ${groups} groups were left out, since a call for them failed.`]
      : []),
    ...(isAlwaysZero("unequalGroups")
      ? [`In the ${name} stage every group's rewards were equal, so the policy had no signal.`]
      : []),
    ...(isAlwaysZero("withFlow")
      ? [
          `In the ${name} stage no rollout wrote a flow, so none earned a process reward. Try --warm-start flow.`,
        ]
      : []),
  ];
}
