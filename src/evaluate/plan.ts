import type { Case } from "../benchmark/case.ts";
import type { GuidelineSetting } from "../benchmark/guidelines.ts";
import type { Predictions } from "../benchmark/mega-cdp/predictions.ts";
import type { Benchmark } from "../benchmark/read.ts";
import type { Model, OpenModel } from "../model/model.ts";
import { promptHash } from "../model/prompt-hash.ts";
import type { ModelSpec } from "../model/spec.ts";
import { InputError } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { TRIES } from "./dialogue/turn.ts";
import type { Trial, TrialMaker } from "./trial.ts";

/** A model under test. */
export interface Candidate {
  spec: ModelSpec;
  guideline: GuidelineSetting;
  /** The guideline text for each case's prompt. */
  texts: ReadonlyMap<Case, string>;
  /** Its replies, if they were made elsewhere. */
  predictions?: Predictions;
}

export interface Task {
  clinicalCase: Case;
  trial: Trial;
  model: Model;
  /** The key of its result. */
  key: string;
}

export interface Plan extends Candidate {
  model: OpenModel;
  tasks: Task[];
}

export interface Planning {
  benchmark: Pick<Benchmark, "placeOf">;
  cases: readonly Case[];
  trialOf: TrialMaker;
  /** All that decides a result, besides the model under test and the case. */
  identity: unknown;
  round: number;
  isDryRun: boolean;
}

/** One task for each case. A prompt that cannot fit is refused here, before any reply is paid for. */
export function planFor(candidate: Candidate, model: OpenModel, planning: Planning): Plan {
  const { benchmark, cases, trialOf, identity, round, isDryRun } = planning;
  const { spec, texts } = candidate;
  const common = hashOf([spec.name, model.identity, model.canChange && round, identity]);
  const timesAsked = new Map<string, number>();
  const tasks = cases.map((clinicalCase): Task => {
    const trial = trialOf(clinicalCase, texts.get(clinicalCase));
    const request = trial.firstRequest();
    const problem = model.misfit?.(request);
    if (problem) {
      throw new InputError({
        ...benchmark.placeOf(clinicalCase),
        problem,
        fix: "Show less with --guideline cited or none.",
      });
    }
    // A guideline's dialogues all open alike. Unless the model is greedy, each must be a sample of its own.
    const isGreedy = (request.temperature ?? (spec.kind === "local" ? 0 : 1)) === 0;
    const prompt = promptHash(request);
    const sample = isGreedy ? 0 : (timesAsked.get(prompt) ?? 0);
    timesAsked.set(prompt, sample + 1);
    return {
      clinicalCase,
      trial,
      model: ({ repeat = 0, standIn, ...rest }) =>
        model.ask({
          ...rest,
          repeat: sample * TRIES + repeat || undefined,
          standIn: isDryRun ? unlike(standIn, clinicalCase) : undefined,
        }),
      key: hashOf([common, prompt, sample, trial.identity, clinicalCase]),
    };
  });
  return { ...candidate, model, tasks };
}

/** Real replies differ from the reference and from each other, so a dry run's must too, or it would count
 *  fewer calls to the judge. */
function unlike(standIn: string | undefined, { id }: Case): string | undefined {
  return standIn?.replace(/(?<![:：])$/gm, () => ` #${hashOf(id).slice(0, 6)}`);
}
