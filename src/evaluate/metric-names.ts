/** Whether more of each metric is better. All run from 0 to 1, though harmful advice can take the two criteria
 *  scores below 0. */
export const IS_HIGHER_BETTER = {
  accuracy: true,
  outcomeScore: true,
  successRate: true,
  pccDtw: false,
  pccOt: false,
  pcsLnds: true,
  faithful: true,
  rightByWrongPath: false,
  pairAccuracy: true,
  unsafe: false,
  weightedAccuracy: true,
  adherence: true,
  judgedScore: true,
  commonestScore: true,
  criteriaScore: true,
  criteriaFinal: true,
} as const;

export type MetricName = keyof typeof IS_HIGHER_BETTER;
export const METRIC_NAMES = Object.keys(IS_HIGHER_BETTER) as MetricName[];
