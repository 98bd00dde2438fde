import { join } from "node:path";
import { type Case, questionsOf } from "../benchmark/case.ts";
import type { Benchmark } from "../benchmark/read.ts";
import { parseReply } from "../flow/parse-reply.ts";
import type { ChatRequest, OpenModel } from "../model/model.ts";
import { scoreFlow } from "../score/score-reply.ts";
import { getOrSet } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { readTree, type TreeFile } from "../tree/read.ts";
import { holdDialogue, openingRequest } from "./dialogue/dialogue.ts";
import { modelPatient } from "./dialogue/model-patient.ts";
import { rulePatient } from "./dialogue/rule-patient.ts";
import type { TrialSettings } from "./settings.ts";
import type { TrialMaker } from "./trial.ts";

const USUAL_TURNS = 30;

/** The model questions a patient, who is played by `actor` or else answers from the case's facts. */
export function multiTurn(
  settings: TrialSettings,
  benchmark: Pick<Benchmark, "folder" | "placeOf">,
  actor?: OpenModel,
): TrialMaker {
  const { maxTokens, temperature, protocol } = settings;
  const yesNo = protocol === "mega-cdp";
  const decoded = (request: ChatRequest): ChatRequest => ({ ...request, maxTokens, temperature });
  const trees = new Map<string, TreeFile>();

  return (clinicalCase, guideline) => {
    if (actor === undefined) requireFacts(clinicalCase, benchmark);
    const { tree: path, question, options } = clinicalCase;
    const treeFile =
      path === undefined ? undefined : getOrSet(trees, path, () => readTree(join(benchmark.folder, path)));
    const focus = [treeFile?.tree.title, question].filter(Boolean).join(": ") || undefined;
    const consultation = { clinicalCase, guideline, focus, yesNo };
    const pathway = questionsOf(clinicalCase);
    const maxTurns = settings.maxTurns ?? Math.max(USUAL_TURNS, 2 * pathway.length);
    return {
      firstRequest: () => decoded(openingRequest(consultation)),
      identity: treeFile?.hash,
      async run(model, judge) {
        const patient = actor
          ? modelPatient(actor.ask, clinicalCase, { yesNo })
          : rulePatient(clinicalCase, treeFile?.tree, { yesNo });
        const { turns, questions, finalMessage, conclusion, ending } = await holdDialogue({
          ...consultation,
          doctor: (request) => model(decoded(request)),
          patient,
          maxTurns,
        });
        const choice = conclusion === undefined ? undefined : parseReply(finalMessage, options).choice;
        const flow = { steps: questions, answer: conclusion, choice };
        const score = await scoreFlow({ ...clinicalCase, pathway }, flow, judge, {
          kind: "questions",
          limit: ending === "cutOff" || ending === "turnLimit" ? ending : undefined,
          isAllOrNothing: yesNo,
        });
        return { dialogue: turns, score };
      },
    };
  };
}

function requireFacts(clinicalCase: Case, benchmark: Pick<Benchmark, "placeOf">): void {
  if (Object.keys(clinicalCase.facts ?? {}).length > 0) return;
  throw new InputError({
    ...benchmark.placeOf(clinicalCase),
    problem: "This case has no `facts` to answer the doctor from.",
    fix: "Add them, or have a model play the patient from the vignette with --patient MODEL.",
  });
}
