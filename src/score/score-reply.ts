import { type Case, referencesOf } from "../benchmark/case.ts";
import { type Flow, parseReply, parseUnfinished } from "../flow/parse-reply.ts";
import type { Judge } from "../judge/judge.ts";
import { type OutcomeScore, scoreOutcome } from "./outcome.ts";
import { type PathwayScore, scorePathway } from "./pathway.ts";

/** How a reply ended. All but `usable` are the model's own failures, and are scored as such. */
export type Form = "usable" | "noSteps" | "unparsed" | "cutOff";

export interface Score extends Flow, OutcomeScore {
  form: Form;
  pathway?: PathwayScore;
}

export interface ReplyText {
  text: string;
  isFinished: boolean;
}

export function flowOf({ text, isFinished }: ReplyText, options?: readonly string[]): Flow {
  return (isFinished ? parseReply : parseUnfinished)(text, options);
}

/** One reply against one case. */
export async function scoreReply(clinicalCase: Case, reply: ReplyText, judge: Judge): Promise<Score> {
  const flow = flowOf(reply, clinicalCase.options);
  const [outcome, pathway] = await Promise.all([
    scoreOutcome(clinicalCase, flow, judge),
    scorePathway(clinicalCase, flow.steps, judge),
  ]);
  return { form: formOf(clinicalCase, reply, flow, outcome), ...flow, ...outcome, pathway };
}

function formOf(clinicalCase: Case, { isFinished }: ReplyText, flow: Flow, { correct }: OutcomeScore): Form {
  if (!isFinished) return "cutOff";
  if (!correct && (clinicalCase.options ? flow.choice : flow.answer) === undefined) return "unparsed";
  return flow.steps.length === 0 && referencesOf(clinicalCase).length > 0 ? "noSteps" : "usable";
}
