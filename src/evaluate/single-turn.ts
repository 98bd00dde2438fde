import type { Case } from "../benchmark/case.ts";
import { megaMetaOf } from "../benchmark/mega-cdp/layout.ts";
import { choiceOf } from "../flow/choice.ts";
import { type Flow, parseReply, trustedText } from "../flow/parse-reply.ts";
import { type Presentation, policyPrompt, preamble, writeReply } from "../flow/prompt.ts";
import { EXTRACTION_VERSION, extractFlow } from "../judge/model/extract-flow.ts";
import type { ChatRequest, Model } from "../model/model.ts";
import { scoreFlow } from "../score/score-reply.ts";
import type { TrialSettings } from "./settings.ts";
import type { TrialMaker } from "./trial.ts";

export function singleRequest(
  presentation: Presentation,
  guideline: string | undefined,
  { reply, maxTokens, temperature }: Partial<TrialSettings>,
): ChatRequest {
  return {
    messages: [{ role: "user", content: policyPrompt(presentation, guideline, reply) }],
    sharedLength: preamble(presentation.language, guideline).length,
    maxTokens,
    temperature,
  };
}

/** One prompt and one reply. With a `reader`, that model finds the flow in the reply, and not our parser. */
export function singleTurn(settings: TrialSettings, reader?: Model): TrialMaker {
  const isPaper = settings.protocol === "mega-cdp";
  return (clinicalCase, guideline) => {
    const { language, pathway, outcome, options } = clinicalCase;
    const firstRequest = (): ChatRequest => ({
      ...singleRequest(clinicalCase, guideline, settings),
      standIn: writeReply(language, { steps: pathway, answer: outcome }),
    });
    return {
      firstRequest,
      identity: reader && EXTRACTION_VERSION,
      async run(model, judge) {
        const reply = await model(firstRequest());
        const text = trustedText(reply);
        const flow = reader ? await flowInProse(reader, text, clinicalCase) : parseReply(text, options);
        // Prose seldom names an option word for word, so there the judge has the say.
        const offered =
          reader && flow.choice === undefined ? { ...clinicalCase, options: undefined } : clinicalCase;
        const score = await scoreFlow(isPaper ? withConclusionAsStep(offered) : offered, flow, judge, {
          kind: "steps",
          limit: reply.isFinished ? undefined : "cutOff",
          isAllOrNothing: isPaper,
        });
        return { reply: reply.text, score };
      },
    };
  };
}

async function flowInProse(reader: Model, text: string, { language, options }: Case): Promise<Flow> {
  const { steps, answer } = await extractFlow(reader, text, language);
  if (options === undefined || answer === undefined) return { steps, answer };
  return { steps, answer, choice: choiceOf(answer, options) ?? parseReply(answer, options).choice };
}

/** The published single-turn figures count the conclusion as the reference's last step, and not the reply's. */
function withConclusionAsStep(clinicalCase: Case): Case {
  const { pathway, alternatives, outcome } = clinicalCase;
  // MEGA-CDP's own cases word that step apart from the leaf, and it is their reference outcome too.
  const published = megaMetaOf(clinicalCase)?.statements;
  if (published) return { ...clinicalCase, pathway: published, outcome: published.at(-1) ?? outcome };
  return {
    ...clinicalCase,
    pathway: pathway?.length ? [...pathway, outcome] : pathway,
    alternatives: alternatives?.map((steps) => [...steps, outcome]),
  };
}
