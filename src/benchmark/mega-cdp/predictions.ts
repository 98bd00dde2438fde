import { z } from "zod";
import { unique } from "../../support/collections.ts";
import { InputError } from "../../support/errors.ts";
import { inLineOrder } from "../../support/schema.ts";
import type { Case } from "../case.ts";
import { parseColumns } from "../formats/format.ts";
import { readJsonRows } from "../json-rows.ts";
import { mapRows } from "../rows.ts";
import { caseKeyOf, keyText, megaMetaOf } from "./layout.ts";

/** What the toolkit saved for one case, at whichever stage. */
export type Prediction = { setting?: "single" | "multi" } & (
  | { kind: "error"; message: string }
  | { kind: "reply"; text: string }
  | { kind: "dialogue"; doctor: string[]; hasEnded: boolean }
  | { kind: "flow"; steps: string[]; answer?: string }
);

export interface Predictions {
  file: string;
  setting?: Prediction["setting"];
  of(clinicalCase: Case): Prediction | undefined;
}

const texts = z.array(z.string());
const rowSchema = z.object({
  status: z.string().nullish(),
  error: z.unknown().optional(),
  conversation: z.array(z.object({ role: z.enum(["doctor", "patient"]), content: z.string() })).optional(),
  ended: z.boolean().default(false),
  parsed_success: z.boolean().optional(),
  clinical_decision_outcome: z.string().nullish(),
  llm_output: z.unknown().optional(),
  eval_method: z.unknown().optional(),
});
const parsedSchema = z.object({
  llm_output: z.object({ clinical_decision_process: texts, clinical_decision_outcome: z.string() }),
});

/** A result file of MEGA-CDP's toolkit: raw or parsed, of either setting. Every row must be of one of `cases`. */
export function readPredictions(file: string, cases: readonly Case[]): Predictions {
  const keyOf = (one: Case): string | undefined => {
    const meta = megaMetaOf(one);
    return meta && keyText(meta);
  };
  const known = new Set(cases.map(keyOf));
  const { rows, problems } = readJsonRows(file);
  const byKey = new Map<string | undefined, Prediction>();
  mapRows(rows, problems, ({ content }) => {
    const key = keyText(caseKeyOf(content));
    if (!known.has(key))
      throw new InputError({
        problem: `The benchmark has no case ${key}.`,
        fix: "Name the MEGA-CDP folder that it was made from.",
      });
    if (byKey.has(key))
      throw new InputError({ problem: `An earlier row has the case ${key} too.`, fix: "Keep one." });
    byKey.set(key, predictionOf(content));
  });
  const [setting, other] = unique([...byKey.values()].flatMap((one) => one.setting ?? []));
  if (other)
    problems.push({
      file,
      problem: "This holds both single replies and dialogues.",
      fix: "Give each its own file.",
    });
  if (rows.length + problems.length === 0)
    problems.push({ file, problem: "There are no predictions.", fix: "Check the path." });
  if (problems.length > 0) throw new InputError(inLineOrder(problems));
  return { file, setting, of: (one) => byKey.get(keyOf(one)) };
}

function predictionOf(content: unknown): Prediction {
  const row = parseColumns(rowSchema, content);
  const { conversation, error, llm_output: output, clinical_decision_outcome: answer } = row;
  if (row.status === "error" || (error && !row.ended)) {
    const message = String(Object(error).message ?? error ?? "no reason given");
    return { kind: "error", setting: conversation ? "multi" : "single", message };
  }
  if (conversation) {
    const doctor = conversation.flatMap(({ role, content }) => (role === "doctor" ? content : []));
    return { kind: "dialogue", setting: "multi", doctor, hasEnded: row.ended };
  }
  if (Array.isArray(output) || answer !== undefined) {
    const steps = parseColumns(z.object({ llm_output: texts.nullish() }), content).llm_output ?? [];
    return { kind: "flow", setting: "multi", steps, answer: answer || undefined };
  }
  // A reply that the toolkit could not parse is kept raw, and our parser may well read it.
  if (typeof output === "string") return { kind: "reply", setting: "single", text: output };
  if (row.parsed_success === false) return { kind: "error", message: "it saved no reply" };
  if (output === undefined && row.eval_method !== undefined)
    throw new InputError({
      problem: "This row holds a judge's scores, and no reply.",
      fix: "Name the file of raw or parsed replies.",
    });
  const parsed = parseColumns(parsedSchema, content).llm_output;
  return {
    kind: "flow",
    setting: "single",
    steps: parsed.clinical_decision_process,
    answer: parsed.clinical_decision_outcome || undefined,
  };
}
