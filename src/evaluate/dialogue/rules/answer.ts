import { contains, exactly, type Quantity } from "../../../judge/quantity.ts";
import { unique } from "../../../support/collections.ts";
import type { Verdict } from "../../../tree/tree.ts";
import type { Entry } from "./chart.ts";
import type { Topic } from "./topic.ts";
import { verdictFor } from "./topic.ts";

/** What a clause or a question was understood to ask, and the answer. */
export interface Answer {
  verdict: Verdict;
  topics: readonly Topic[];
  /** Whether only the value can answer it, as with "Is your potassium high?". */
  wantsValue: boolean;
}

export const UNREAD: Answer = { verdict: "unknown", topics: [], wantsValue: false };

export function entriesIn({ topics }: Answer): Entry[] {
  return unique(topics.flatMap(({ entry }) => entry ?? []));
}

export function denied(answer: Answer): Answer {
  return answer.verdict === "unknown" ? answer : { ...answer, verdict: verdictFor(answer.verdict === "no") };
}

export function atLeast(count: number): Quantity {
  return { ...exactly(count), high: Infinity };
}

/** Whether the number of verdicts that are yes lies in a range, whichever way the unknown ones fall. */
export function countVerdict(verdicts: readonly Verdict[], range: Quantity): Verdict {
  const sure = verdicts.filter((verdict) => verdict === "yes").length;
  const open = verdicts.filter((verdict) => verdict === "unknown").length;
  const fits = Array.from({ length: open + 1 }, (_, more) => contains(range, sure + more));
  if (fits.every(Boolean)) return "yes";
  return fits.some(Boolean) ? "unknown" : "no";
}

export function combined(answers: readonly Answer[], range: Quantity): Answer {
  const verdicts = answers.map(({ verdict }) => verdict);
  return {
    verdict: countVerdict(verdicts, range),
    topics: answers.flatMap(({ topics }) => topics),
    wantsValue: answers.every(({ wantsValue }) => wantsValue),
  };
}
