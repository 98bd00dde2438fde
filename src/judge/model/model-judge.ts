import { oneLine } from "../../flow/prompt.ts";
import type { Model } from "../../model/model.ts";
import { chunks, unique } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { hashOf } from "../../support/hash.ts";
import { forEachConcurrently } from "../../support/pool.ts";
import type { Judge, Subject } from "../judge.ts";
import { MOST_CHARACTERS } from "../statement.ts";
import { askRatings, type Comparison } from "./ratings.ts";
import { RUBRICS } from "./rubrics.ts";
import { RATING } from "./verdict.ts";

/** The predicted texts in one call. MEGA-CDP's longest pathway has 62 steps. */
const MOST_COLUMNS = 64;

/** Changes with the prompts, and so belongs in the key of any score that is kept. */
export const MODEL_JUDGE_VERSION = hashOf(
  Object.values(RUBRICS).map((rubrics) => ({ ...rubrics, closing: rubrics.closing("R1", 2) })),
);

export interface ModelJudgeOptions {
  /** How many verdicts are averaged. */
  runs: number;
  gamma?: number;
}

/** Has a language model rate every pair from 1 to 5, in one call, and scales the ratings to 0..1. */
export function modelJudge(name: string, ask: Model, { runs, gamma = 0.7 }: ModelJudgeOptions): Judge {
  return {
    name,
    gamma,
    outcomeGamma: scaled(4),
    beta: 0.2,
    async compare(reference, predicted, subject) {
      const [rows, columns] = [reference.map(oneLine), predicted.map(oneLine)];
      const shown = comparisonOf(rows, columns, subject);
      const ratings = await ratingsByText(ask, shown, runs);
      return rows.map((row) =>
        columns.map((column) => {
          if (row === column) return row === "" ? 0 : 1;
          const read = partRead(column, subject);
          const rating = ratings.get(read)?.[shown.reference.indexOf(row)];
          return rating === undefined ? 0 : scaled(rating) * (read.length / column.length);
        }),
      );
    },
  };
}

/** Each text is rated once, however often it is said. A runaway flow is read only so far, and what is left
 *  unread earns nothing. Outcomes are read in full, since there an unread harm would pass for safe. */
function comparisonOf(reference: string[], predicted: string[], subject: Subject): Comparison {
  const distinct = (texts: string[]): string[] => unique(texts).filter((text) => text !== "");
  const most = subject.kind === "outcomes" ? predicted.length : Math.max(MOST_COLUMNS, 2 * reference.length);
  return {
    ...subject,
    reference: distinct(reference),
    predicted: distinct(predicted.map((text) => partRead(text, subject))).slice(0, most),
  };
}

function partRead(text: string, { kind }: Subject): string {
  return kind === "outcomes" ? text : text.slice(0, MOST_CHARACTERS);
}

/** For each predicted text, its rating against each reference text. */
async function ratingsByText(
  ask: Model,
  comparison: Comparison,
  runs: number,
): Promise<Map<string, number[]>> {
  const ratings = new Map<string, number[]>();
  const calls = chunks(comparison.predicted, MOST_COLUMNS).filter((predicted) =>
    predicted.some((text) => comparison.reference.some((other) => other !== text)),
  );
  await forEachConcurrently(calls, calls.length, async (predicted) => {
    const rows = await askRatings(ask, { ...comparison, predicted }, runs);
    for (const [column, text] of predicted.entries()) {
      ratings.set(
        text,
        rows.map((row) => present(row[column])),
      );
    }
  });
  return ratings;
}

function scaled(rating: number): number {
  return (rating - RATING.worst) / (RATING.best - RATING.worst);
}
