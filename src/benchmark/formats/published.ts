import { basename, extname } from "node:path";
import { z } from "zod";
import { hashOf } from "../../support/hash.ts";
import { text } from "../../support/schema.ts";
import { listColumn, parseColumns, type RowFormat } from "./format.ts";
import { stepsOfPath } from "./multiple-choice.ts";
import { answerColumn, optionsColumn, optionText, rightOption } from "./options.ts";

const medGuideSchema = z.object({
  disease: optionText.optional(),
  profile: text,
  options: optionsColumn,
  answer: answerColumn,
  answer_text: optionText.optional(),
  path: listColumn("path", z.array(text), { isSteps: true }),
});

/** Its `prompt` column has the options in it already, so the question is built from `profile`. */
export const medGuide: RowFormat = {
  name: "MedGUIDE",
  headers: [["profile", "options", "answer", "path"]],
  caseOf(columns, { number }) {
    const { disease, profile, options, answer, answer_text, path } = parseColumns(medGuideSchema, columns);
    return {
      id: `medguide-${number}`,
      vignette: profile,
      options,
      pathway: stepsOfPath(path),
      outcome: rightOption(options, { key: answer, answer: answer_text }),
      cluster: disease,
      scoredAs: "medguide",
    };
  },
};

const realMedQaSchema = z.object({ question: text, recommendation: text });

export const realMedQa: RowFormat = {
  name: "RealMedQA",
  headers: [["question", "recommendation", "plausible", "answered"]],
  caseOf(columns, { number, allRows }) {
    const { plausible, answered, generator } = columns;
    const isSound = [plausible, answered].every((rating) => /^\s*completely\s*$/i.test(String(rating)));
    if (!isSound && !allRows) return { excluded: '`Plausible` and `Answered` are not both "Completely"' };
    const { question, recommendation } = parseColumns(realMedQaSchema, columns);
    return {
      id: `realmedqa-${number}`,
      vignette: question,
      question: "What do the guidelines recommend?",
      outcome: recommendation,
      cluster: hashOf(recommendation),
      scoredAs: "realmedqa",
      meta: { plausible, answered, generator },
    };
  },
};

const cancerGuideSchema = z.object({
  patient_id: optionText,
  patient_note: text,
  label: text,
  subset: text.optional(),
});

export const cancerGuide: RowFormat = {
  name: "CancerGUIDE",
  headers: [["patient_id", "patient_note", "label"]],
  caseOf(columns, { file }) {
    const { patient_id, patient_note, label, subset: named } = parseColumns(cancerGuideSchema, columns);
    // An id is unique only within its configuration, which the published rows do not name.
    const subset =
      named ?? file.match(/synthetic_(?:un)?structured/g)?.at(-1) ?? basename(file, extname(file));
    return {
      id: `${subset}-${patient_id}`,
      vignette: patient_note,
      question: "What treatment do the guidelines recommend next?",
      outcome: label,
      tags: [subset],
      scoredAs: "cancerguide",
    };
  },
};
