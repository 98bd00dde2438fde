import { openPairClassifier, openSentenceEncoder } from "../engine/encoder.ts";
import type { Engine } from "../engine/engine.ts";
import type { Placement } from "../engine/verbs.ts";
import { getOrSet } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Language } from "../support/language.ts";
import type { Judge } from "./judge.ts";
import { localJudge, type Readers } from "./local.ts";

const LOCAL_MODELS = {
  entailment: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
  en: "sentence-transformers/all-MiniLM-L12-v2",
  zh: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
} as const;

export async function openLocalJudge(engine: Engine, placement: Pick<Placement, "device">): Promise<Judge> {
  return localJudge(await openReaders(engine, placement));
}

/** Each language's encoder is loaded when that language first comes up. */
export async function openReaders(engine: Engine, placement: Pick<Placement, "device">): Promise<Readers> {
  const classify = await openPairClassifier(engine, LOCAL_MODELS.entailment, placement);
  const encoders = new Map<Language, ReturnType<typeof openSentenceEncoder>>();
  return {
    async embed(text, language) {
      const embed = await getOrSet(encoders, language, () =>
        openSentenceEncoder(engine, LOCAL_MODELS[language], placement),
      );
      return present((await embed([text]))[0]);
    },
    async infer(premise, hypothesis) {
      const { entailment, contradiction } = await classify(premise, hypothesis);
      return { entailment: present(entailment), contradiction: present(contradiction) };
    },
  };
}
