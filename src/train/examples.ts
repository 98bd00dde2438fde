import { type Case, referencesOf } from "../benchmark/case.ts";
import type { Tokenizer } from "../engine/tokenizer.ts";
import { controllerPrompt, letterOf, policyPrompt, writeReply } from "../flow/prompt.ts";
import { largest } from "../support/collections.ts";
import type { TrainSettings } from "./settings.ts";

/** A case in one model's tokens. */
export interface Example {
  clinicalCase: Case;
  guideline?: string;
  prompt: number[];
  /** What the SFT stage teaches. */
  lesson: { prompt: number[]; reply: number[] };
  maxReplyTokens: number;
  /** Absent for a case with no reference, which earns the answer's reward alone. Each reference is a target. */
  controller?: { prompt: number[]; targets: number[][]; maxNodes: number; maxTokens: number };
}

const PAPER_NODES = 4;

export function exampleOf(
  clinicalCase: Case,
  guideline: string | undefined,
  tokenizer: Tokenizer,
  settings: TrainSettings,
): Example {
  const { options, outcome, language } = clinicalCase;
  const references = referencesOf(clinicalCase);
  const asked = (content: string): number[] => tokenizer.prompt([{ role: "user", content }]);
  const answer = options && settings.answerForm === "letter" ? letterOf(options.indexOf(outcome)) : outcome;
  // A model that is taught to stop after its flow in one role soon leaves its answer out in the other.
  const flows = references.map((steps) =>
    settings.protocol === "guider"
      ? tokenizer.reply(writeReply(language, { steps }))
      : tokenizer.opening(writeReply(language, { steps, answer: "" }).trimEnd()),
  );

  // Against proposals cut to four steps, a long flow would earn more by leaving its second half out.
  const fixedNodes = settings.maxNodes ?? (settings.protocol === "guider" ? PAPER_NODES : undefined);
  const maxNodes =
    fixedNodes ??
    largest(
      references.map(({ length }) => length),
      PAPER_NODES,
    );
  const grown = (limit: number): number =>
    fixedNodes
      ? limit
      : largest(
          flows.map(({ length }) => 2 * length),
          Math.ceil((limit * maxNodes) / PAPER_NODES),
        );

  const prompt = asked(policyPrompt(clinicalCase, guideline));
  const taught = settings.warmStart === "flow" ? (references[0] ?? []) : [];
  return {
    clinicalCase,
    guideline,
    prompt,
    lesson: {
      // To ask for a flow and then show none would teach any model to leave it out.
      prompt: taught.length > 0 ? prompt : asked(policyPrompt(clinicalCase, guideline, "answer")),
      reply: tokenizer.reply(writeReply(language, { steps: taught, answer })),
    },
    maxReplyTokens: grown(settings.maxReplyTokens),
    controller:
      references.length === 0
        ? undefined
        : {
            prompt: asked(controllerPrompt(clinicalCase, guideline)),
            targets: flows,
            maxNodes,
            maxTokens: grown(settings.maxProposalTokens),
          },
  };
}

/** Nothing is ever cut, so a case fits only if its prompts and its whole targets do. */
export function fits(
  { prompt, lesson, controller }: Example,
  { contextTokens }: Tokenizer,
  { maxPromptTokens }: TrainSettings,
): boolean {
  return [{ prompt, targets: [lesson.reply] }, ...(controller ? [controller] : [])].every(
    ({ prompt: { length }, targets }) =>
      length <= maxPromptTokens && targets.every((one) => length + one.length <= contextTokens),
  );
}
