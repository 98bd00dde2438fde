import type { Case } from "../benchmark/case.ts";
import type { Judge } from "../judge/judge.ts";
import type { ChatRequest, Model } from "../model/model.ts";
import type { Score } from "../score/score-reply.ts";
import type { Turn } from "./dialogue/turn.ts";

/** What a model said to one case, and what that scored. */
export interface Attempt {
  reply?: string;
  dialogue?: Turn[];
  score: Score;
}

/** How one case is put to a model: in a single turn, or in a dialogue. */
export interface Trial {
  /** Built at each call, since it holds a whole guideline. */
  firstRequest(): ChatRequest;
  /** Whatever else can change the result. */
  identity?: unknown;
  run(model: Model, judge: Judge): Promise<Attempt>;
}

/** `guideline` is the text that the prompt holds. */
export type TrialMaker = (clinicalCase: Case, guideline: string | undefined) => Trial;
