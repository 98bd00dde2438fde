import { type Case, referencesOf } from "../benchmark/case.ts";
import { Engine, EngineError } from "../engine/engine.ts";
import type { Judge } from "../judge/judge.ts";
import { lexicalJudge } from "../judge/lexical.ts";
import { openLocalJudge } from "../judge/readers.ts";
import { Calls } from "../model/calls.ts";
import type { Model } from "../model/model.ts";
import { callSettingsSchema } from "../model/settings.ts";
import type { ModelSpec } from "../model/spec.ts";
import type { CallReport } from "../model/usage.ts";
import { InputError, StoppedError } from "../support/errors.ts";
import type { OnProgress } from "../support/progress.ts";
import { judgedMatcher, type Matcher, type Steps, wordMatcher } from "./matchers.ts";
import type { Controller } from "./proposer.ts";
import type { TrainSettings } from "./settings.ts";

/** The models beside the one being trained: a controller, a judge and the semantic matcher's encoder. Local
 *  ones share an engine of their own, which starts only if there is one. */
export class Helpers implements AsyncDisposable {
  controller?: Controller;
  judge: Model = () => {
    throw new InputError({
      problem: "The strategy asked a judge, and none is open.",
      fix: "Give it `needsJudge: true`.",
    });
  };
  readonly #settings: TrainSettings;
  readonly #onProgress: OnProgress;
  readonly #engine: Engine;
  #calls?: Calls;
  #localJudge?: Promise<Judge>;

  constructor(settings: TrainSettings, onProgress: OnProgress) {
    this.#settings = settings;
    this.#onProgress = onProgress;
    this.#engine = new Engine(onProgress);
  }

  /** Their replies are kept in the run's folder, so that a resumed run sees the same ones. */
  async open(
    { controller, judge }: { controller?: ModelSpec; judge?: ModelSpec },
    folder: string,
  ): Promise<void> {
    if (controller)
      this.controller = {
        ask: await this.#open(controller, "controller", folder),
        isLocal: controller.kind === "local",
      };
    if (judge) this.judge = await this.#open(judge, "judge", folder);
  }

  readonly matcherFor = async (
    clinicalCase: Case,
    flows: readonly Steps[],
    proposals: readonly Steps[] = [],
  ): Promise<Matcher> => {
    const { match, device } = this.#settings;
    if (match === "words") return wordMatcher;
    if (match === "semantic") this.#localJudge ??= openLocalJudge(this.#engine, { device });
    const standards = [...referencesOf(clinicalCase), ...proposals];
    return judgedMatcher((await this.#localJudge) ?? lexicalJudge, standards, flows, clinicalCase.language);
  };

  usage(): CallReport | undefined {
    return this.#calls?.finish();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#calls?.[Symbol.asyncDispose]();
    await this.#engine[Symbol.asyncDispose]();
  }

  async #open(spec: ModelSpec, role: string, folder: string): Promise<Model> {
    const { precision, ...rest } = this.#settings;
    const settings = callSettingsSchema.parse({
      ...rest,
      precision: precision === "4bit" ? "auto" : precision,
    });
    this.#calls ??= new Calls(settings, { engine: this.#engine, folder, onProgress: this.#onProgress });
    const { ask } = await this.#calls.open(spec, role);
    return (request) =>
      ask(request).catch((error: unknown) => {
        if (!(error instanceof EngineError)) throw error;
        // None of the learner's memory settings would help this model.
        throw new StoppedError(
          `The ${role} failed. ${error.message} Use a smaller one, or serve it and name its URL.`,
        );
      });
  }
}
