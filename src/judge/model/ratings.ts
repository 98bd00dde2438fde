import { askChecked } from "../../model/ask-checked.ts";
import type { ChatRequest, Model } from "../../model/model.ts";
import { mean } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { forEachConcurrently } from "../../support/pool.ts";
import type { Subject } from "../judge.ts";
import { expectedRatings } from "./expected-ratings.ts";
import { quoted } from "./quoted.ts";
import { RUBRICS } from "./rubrics.ts";
import { RATING, readVerdict, rowId, writeVerdict } from "./verdict.ts";

/** MEGA-CDP's, for runs that are averaged. A lone run takes the likeliest verdict. */
export function temperatureFor(runs: number): number {
  return runs > 1 ? 0.7 : 0;
}

export interface Comparison extends Subject {
  reference: readonly string[];
  predicted: readonly string[];
}

/** Every pair's rating from 1 to 5, as the mean of `runs` verdicts: a row for each reference text. */
export async function askRatings(ask: Model, comparison: Comparison, runs: number): Promise<number[][]> {
  const { reference, predicted, language } = comparison;
  const request = ratingRequest(comparison, runs);
  const verdicts: number[][][] = [];
  // All runs are sent at once, so that one batch file holds them all.
  await forEachConcurrently([...Array(runs).keys()], runs, async (repeat) => {
    verdicts[repeat] = await askChecked(
      ask,
      { ...request, repeat },
      {
        wanted: "verdict from the judge",
        language,
        parse: ({ text, logprobs = [] }) =>
          expectedRatings(readVerdict(text, { rows: reference.length, columns: predicted.length }), logprobs)
            .sort((first, second) => first.id - second.id)
            .map(({ ratings }) => ratings),
      },
    );
  });
  return reference.map((_, row) =>
    predicted.map((_, column) => mean(verdicts.map((verdict) => present(verdict[row]?.[column])))),
  );
}

function ratingRequest({ reference, predicted, kind, language }: Comparison, runs: number): ChatRequest {
  const rubrics = RUBRICS[language];
  const instructions = `${rubrics[kind]}\n\n${rubrics.rules}\n\n`;
  const lines = [
    rubrics.reference,
    ...reference.map((text, index) => `${rowId(index + 1)}: ${quoted(text)}`),
    "",
    rubrics.predicted,
    ...predicted.map((text, index) => `P${index + 1}: ${quoted(text)}`),
    "",
    rubrics.closing(reference.map((_, index) => rowId(index + 1)).join(", "), predicted.length),
  ];
  return {
    messages: [{ role: "user", content: instructions + lines.join("\n") }],
    temperature: temperatureFor(runs),
    logprobs: true,
    sharedLength: instructions.length,
    standIn: writeVerdict(reference.map(() => predicted.map(() => RATING.worst))),
  };
}
