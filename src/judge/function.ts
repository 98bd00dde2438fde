import { z } from "zod";
import { CallError } from "../model/model.ts";
import { messageOf } from "../support/errors.ts";
import { parseOrThrow, text } from "../support/schema.ts";
import type { Compare, Judge } from "./judge.ts";

const threshold = z.number().positive().max(1);
const settingsSchema = z.object({
  name: text,
  gamma: threshold,
  outcomeGamma: threshold.optional(),
  beta: z.number().min(0),
  compare: z.custom((value) => typeof value === "function", {
    error: "is not a function",
    params: { fix: "Give one that returns a row of scores for each reference text." },
  }),
});

/** The cosine of a vector with itself can come out just above 1. */
const ROUNDING_ERROR = 1e-6;

/** A library user's own judge. Whatever goes wrong in it fails that case, and is never a score. */
export function functionJudge(given: Compare | Judge): Judge {
  const judge: Judge =
    typeof given === "function"
      ? { name: given.name || "function", gamma: 0.5, beta: 0.2, compare: given }
      : given;
  const settings = parseOrThrow(settingsSchema, judge, "judge");
  return {
    ...settings,
    async compare(reference, predicted, subject) {
      try {
        // Copies, since a function that sorted its arguments would reorder the case.
        const scores = await judge.compare([...reference], [...predicted], subject);
        return listOfLength(scores, reference.length, "row for each reference text").map((row) =>
          listOfLength(row, predicted.length, "score for each predicted text").map(checkedScore),
        );
      } catch (error) {
        throw new CallError(`The judge "${settings.name}" failed: ${messageOf(error)}`, { cause: error });
      }
    },
  };
}

function listOfLength(value: unknown, length: number, item: string): unknown[] {
  // Spreading fills the holes of a sparse array, which `map` would pass over.
  if (Array.isArray(value) && value.length === length) return [...value];
  const found = Array.isArray(value) ? value.length : "something else";
  throw new Error(`It must return an array with a ${item} (${length}), and returned ${found}.`);
}

function checkedScore(score: unknown): number {
  if (typeof score === "number" && score >= -ROUNDING_ERROR && score <= 1 + ROUNDING_ERROR) {
    return Math.min(1, Math.max(0, score));
  }
  const found = typeof score === "number" ? score : `a value of type ${typeof score}`;
  throw new Error(`A score must be a number from 0 to 1, and it returned ${found}.`);
}
