import { questionsOf } from "../benchmark/case.ts";
import type { Prediction, Predictions } from "../benchmark/mega-cdp/predictions.ts";
import type { Flow } from "../flow/parse-reply.ts";
import { writeReply } from "../flow/prompt.ts";
import { CallError, type OpenModel } from "../model/model.ts";
import type { FunctionSpec } from "../model/spec.ts";
import { visibleText } from "../model/visible-text.ts";
import { type Scoring, scoreFlow } from "../score/score-reply.ts";
import { conclusionIn } from "./dialogue/doctor-turn.ts";
import type { TrialSettings } from "./settings.ts";
import { singleTurn } from "./single-turn.ts";
import type { TrialMaker } from "./trial.ts";

function neverAsked(): never {
  throw new Error("A file of predictions was asked for a reply.");
}

/** A file of predictions stands where a model would, under its path. */
export function specOfFile({ file }: Predictions): FunctionSpec {
  return { kind: "function", name: file, answer: neverAsked };
}

export const SAVED_REPLIES: OpenModel = {
  ask: neverAsked,
  identity: "predictions",
  canChange: false,
  concurrency: 1,
  async [Symbol.asyncDispose]() {},
};

/** Scores what MEGA-CDP's toolkit saved, as if the model had just said it. A case that the file lacks, or that
 *  a server failed, is an error: it neither counts against the model nor leaves the total. */
export function replay(predictions: Predictions, settings: TrialSettings): TrialMaker {
  return (clinicalCase) => {
    const prediction = predictions.of(clinicalCase);
    return {
      firstRequest: () => ({ messages: [], temperature: 0 }),
      identity: prediction,
      async run(_, judge) {
        if (prediction === undefined)
          throw new CallError(`${predictions.file} has no row for ${clinicalCase.id}.`);
        if (prediction.kind === "error")
          throw new CallError(`The toolkit failed on ${clinicalCase.id}: ${prediction.message}`);
        if (prediction.kind === "dialogue" || (prediction.kind === "flow" && settings.setting === "multi")) {
          const { limit, ...flow } = flowOfDialogue(prediction);
          const scoring = {
            kind: "questions",
            limit,
            isAllOrNothing: settings.protocol === "mega-cdp",
          } as const;
          return {
            score: await scoreFlow(
              { ...clinicalCase, pathway: questionsOf(clinicalCase) },
              flow,
              judge,
              scoring,
            ),
          };
        }
        const text =
          prediction.kind === "reply" ? prediction.text : writeReply(clinicalCase.language, prediction);
        return singleTurn(settings)(clinicalCase, undefined).run(
          async () => ({ text, isFinished: true }),
          judge,
        );
      },
    };
  };
}

function flowOfDialogue(
  prediction: Extract<Prediction, { kind: "dialogue" | "flow" }>,
): Flow & Pick<Scoring, "limit"> {
  if (prediction.kind === "flow") return { steps: prediction.steps, answer: prediction.answer };
  const messages = prediction.doctor.map(visibleText);
  const answer = conclusionIn(messages.at(-1) ?? "");
  if (answer === undefined && !prediction.hasEnded) return { steps: messages, limit: "turnLimit" };
  return { steps: messages.slice(0, -1), answer: answer || undefined };
}
