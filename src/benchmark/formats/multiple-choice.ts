import { z } from "zod";
import { listOf, text } from "../../support/schema.ts";
import { caseSchema } from "../case.ts";
import { type Columns, listColumn, parseColumns, type RowFormat, unlessEmpty } from "./format.ts";
import { answerColumn, bestAnswerQuestion, optionsColumn, rightOption } from "./options.ts";

const OPTION_COLUMN = /^(?:option_?)?([a-j])$/;

const { id, split } = caseSchema.shape;
const choiceSchema = z.looseObject({
  id,
  split,
  question: text,
  options: optionsColumn,
  answer: answerColumn.optional(),
  answer_idx: answerColumn.optional(),
});

/** MedQA and its like. */
export const multipleChoice: RowFormat = {
  name: "multiple choice",
  headers: [["options"], ["choices"], ["a", "b"], ["option_a", "option_b"]].flatMap((options) =>
    ["answer", "answer_idx"].map((answer) => ["question", ...options, answer]),
  ),
  caseOf(columns) {
    const { id, split, question, options, answer, answer_idx, ...others } = parseColumns(
      choiceSchema,
      withOptionsGathered(columns),
    );
    return {
      id,
      split,
      vignette: question,
      question: bestAnswerQuestion(question),
      options,
      outcome: rightOption(options, { key: answer_idx, answer }),
      meta: unlessEmpty(others),
    };
  },
};

function withOptionsGathered({ choices, ...columns }: Columns): Columns {
  if (columns.options ?? choices) return { options: choices, ...columns };
  const all = Object.entries(columns);
  const options = all.flatMap(([name, value]) => (OPTION_COLUMN.test(name) ? [[name.at(-1), value]] : []));
  const others = all.filter(([name]) => !OPTION_COLUMN.test(name));
  return { ...Object.fromEntries(others), options: Object.fromEntries(options) };
}

const guiderSchema = choiceSchema.extend({
  answer: answerColumn,
  decision_path: listColumn("decision_path", z.array(text), { isSteps: true }).default([]),
});

/** The training rows of the GUIDER paper. */
export const guider: RowFormat = {
  name: "GUIDER",
  headers: [["question", "options", "answer", "decision_path"]],
  caseOf(columns) {
    const { id, split, question, options, answer, decision_path, ...others } = parseColumns(
      guiderSchema,
      columns,
    );
    const isText = typeof answer === "string" && !/^(?:[A-Z]|\d+)$/i.test(answer);
    return {
      id,
      split,
      vignette: question,
      question: /[?？]$/.test(question) ? bestAnswerQuestion(question) : undefined,
      options,
      pathway: stepsOfPath(decision_path),
      outcome: rightOption(options, isText ? { answer } : { key: answer }),
      meta: unlessEmpty(others),
    };
  },
};

/** A path's last node is the answer, which is no step. */
export function stepsOfPath(path: readonly string[]): string[] | undefined {
  return path.length > 1 ? path.slice(0, -1) : undefined;
}

const DECISIONS = ["yes", "no", "maybe"] as const;
const pubMedSchema = z.object({
  pmid: id,
  question: text,
  contexts: listColumn("contexts", listOf(text)),
  final_decision: text.toLowerCase().pipe(z.enum(DECISIONS)),
});

/** The abstract is shown without its conclusion, which would give the answer away. */
export const pubMedQa: RowFormat = {
  name: "PubMedQA",
  headers: [["question", "contexts", "final_decision"]],
  caseOf(columns) {
    const { pmid, question, contexts, final_decision } = parseColumns(pubMedSchema, columns);
    return {
      id: pmid,
      vignette: contexts.join("\n"),
      question,
      options: [...DECISIONS],
      outcome: final_decision,
    };
  },
};
