import { type Case, referencesOf } from "../benchmark/case.ts";
import { type Flow, parseReply, type ReplyText, trustedText } from "../flow/parse-reply.ts";
import { boundedSteps } from "../flow/steps.ts";
import type { Judge } from "../judge/judge.ts";
import { allSettled } from "../support/pool.ts";
import type { ExamScore } from "./exam.ts";
import { type OutcomeScore, scoreOutcome } from "./outcome.ts";
import { type PathwayScore, scorePathway } from "./pathway.ts";

/** How a reply or a dialogue ended. All but `usable` are the model's own failures, and are scored as such. */
export const FORMS = ["usable", "noSteps", "unparsed", "cutOff", "turnLimit"] as const;
export type Form = (typeof FORMS)[number];

export interface Score extends Flow, OutcomeScore {
  form: Form;
  pathway?: PathwayScore;
  grades?: Grades;
  exam?: ExamScore;
}

/** A model judge's grades from 0 to 5, on the published tests that have them. */
export interface Grades {
  flow?: number;
  answer?: number;
  /** What the benchmark's commonest answer gets on this case. */
  commonest?: { answer: string; grade: number };
}

export interface Scoring {
  kind: "steps" | "questions";
  /** The limit that ended the flow, if the model did not. */
  limit?: "cutOff" | "turnLimit";
  /** MEGA-CDP's rule: a flow that is not usable gets the worst scores, whatever part of it is there. */
  isAllOrNothing?: boolean;
}

export function flowOf(reply: ReplyText, options?: readonly string[]): Flow {
  return parseReply(trustedText(reply), options);
}

/** One flow against one case, with at most two questions to the judge. */
export async function scoreFlow(
  clinicalCase: Case,
  given: Flow,
  judge: Judge,
  scoring: Scoring,
): Promise<Score> {
  const flow = { ...given, steps: boundedSteps(given.steps) };
  const isWhole = scoring.limit === undefined && flow.answer !== undefined && !lacksSteps(clinicalCase, flow);
  const counted = scoring.isAllOrNothing && !isWhole ? { steps: [] } : flow;
  const [outcome, pathway] = await allSettled([
    scoreOutcome(clinicalCase, counted, judge),
    scorePathway(clinicalCase, counted.steps, judge, scoring.kind),
  ]);
  return { form: scoring.limit ?? formOf(clinicalCase, flow, outcome), ...flow, ...outcome, pathway };
}

function lacksSteps(clinicalCase: Case, { steps }: Flow): boolean {
  return steps.length === 0 && referencesOf(clinicalCase).length > 0;
}

function formOf(clinicalCase: Case, flow: Flow, { correct }: OutcomeScore): Form {
  if (!correct && (clinicalCase.options ? flow.choice : flow.answer) === undefined) return "unparsed";
  return lacksSteps(clinicalCase, flow) ? "noSteps" : "usable";
}
