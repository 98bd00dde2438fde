import type { Case } from "../benchmark/case.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import { controllerPrompt, letterOf, policyPrompt, writeReply } from "../flow/prompt.ts";
import type { TrainSettings } from "./settings.ts";

/** A case in one model's tokens. */
export interface Example {
  clinicalCase: Case;
  prompt: number[];
  /** What the SFT stage teaches. */
  target: number[];
  maxReplyTokens: number;
  /** Absent for a case with no pathway, which earns the answer's reward alone. */
  controller?: { prompt: number[]; target: number[]; maxNodes: number; maxTokens: number };
}

const PAPER_NODES = 4;

export function exampleOf(
  clinicalCase: Case,
  guideline: string | undefined,
  tokenizer: Tokenizer,
  settings: TrainSettings,
): Example {
  const { pathway = [], options, outcome, language } = clinicalCase;
  const asked = (content: string): number[] => tokenizer.prompt([{ role: "user", content }]);
  const answer = options && settings.answerForm === "letter" ? letterOf(options.indexOf(outcome)) : outcome;
  const flow = tokenizer.reply(writeReply(language, { steps: pathway }));

  // Against proposals cut to four steps, a long flow would earn more by leaving its second half out.
  const fixedNodes = settings.maxNodes ?? (settings.protocol === "guider" ? PAPER_NODES : undefined);
  const maxNodes = fixedNodes ?? Math.max(PAPER_NODES, pathway.length);
  const grown = (limit: number): number =>
    fixedNodes ? limit : Math.max(Math.ceil((limit * maxNodes) / PAPER_NODES), 2 * flow.length);

  return {
    clinicalCase,
    prompt: asked(policyPrompt(clinicalCase, guideline)),
    target: tokenizer.reply(
      writeReply(language, { steps: settings.warmStart === "flow" ? pathway : [], answer }),
    ),
    maxReplyTokens: grown(settings.maxReplyTokens),
    controller:
      pathway.length === 0
        ? undefined
        : {
            prompt: asked(controllerPrompt(clinicalCase, guideline)),
            target: flow,
            maxNodes,
            maxTokens: grown(settings.maxProposalTokens),
          },
  };
}

/** Nothing is ever cut, so a case fits only if its prompts and its whole targets do. */
export function fits(
  example: Example,
  { contextTokens }: Tokenizer,
  { maxPromptTokens }: TrainSettings,
): boolean {
  return [example, example.controller ?? example].every(
    ({ prompt, target }) =>
      prompt.length <= maxPromptTokens && prompt.length + target.length <= contextTokens,
  );
}
