import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { kindOf } from "../../support/files.ts";
import { parseJson } from "../../support/json.ts";
import type { Language } from "../../support/language.ts";
import { rule, text } from "../../support/schema.ts";
import type { Case, Split } from "../case.ts";
import { numberColumn, parseColumns } from "../formats/format.ts";

export const MEGA_FORMAT = "MEGA-CDP";

export const MEGA_FILES = {
  trees: "decision_trees.jsonl",
  paths: "case_paths.jsonl",
  vignettes: "vignette_cases.jsonl",
  references: "gt_paths.jsonl",
} as const;

export const PART_NAMES: Readonly<Record<Split, string>> = {
  test: "test",
  train: "train_val",
  validation: "train_val",
};

/** A folder that holds the four files. */
export interface Part {
  /** From the root, with a final slash unless it is the root itself. */
  prefix: string;
  split?: Split;
}

/** The root may hold both parts, or be one. */
export function megaPartsAt(root: string): Part[] {
  const holdsFiles = (folder: string): boolean =>
    Object.values(MEGA_FILES).some((name) => kindOf(join(folder, name)));
  const splits = ["test", "train"] as const;
  if (holdsFiles(root))
    return [{ prefix: "", split: splits.find((one) => PART_NAMES[one] === basename(resolve(root))) }];
  return splits.flatMap((split) =>
    holdsFiles(join(root, PART_NAMES[split])) ? [{ prefix: `${PART_NAMES[split]}/`, split }] : [],
  );
}

export function guidelinePathOf(prefix: string, filename: string): string {
  return `${prefix}guideline_md/${filename}/${filename}.md`;
}

export function languageNamed(language: unknown): Language {
  return language === "zh" ? "zh" : "en";
}

const id = numberColumn(z.int());
const filename = z
  .string()
  .refine((name) => !/[/\\\0]|^\.*$/.test(name), rule("is not a plain name", "Give it with no folder."));
export const guidelineKeySchema = z.object({ guideline_id: id, filename });
const caseKeySchema = guidelineKeySchema.extend({ path_id: id });
export type CaseKey = z.output<typeof caseKeySchema>;

/** The toolkit's result files say `case_path_id` for the guideline's id, and `path_index` for the path's. */
export function caseKeyOf(row: unknown): CaseKey {
  const {
    case_path_id,
    path_index,
    guideline_id = case_path_id,
    path_id = path_index,
    filename,
  } = Object(row);
  return parseColumns(caseKeySchema, { guideline_id, path_id, filename });
}

export function keyText({ filename, guideline_id, path_id }: CaseKey): string {
  return `${filename}/${guideline_id}-${path_id}`;
}

const metaSchema = caseKeySchema.extend({ statements: z.array(text).optional(), focus: text.optional() });

/** What a case keeps of its rows: its key, its guideline's focus, and its single-turn reference as published. */
export function megaMetaOf({ meta }: Case): z.output<typeof metaSchema> | undefined {
  return metaSchema.safeParse(meta).data;
}

/** A field that holds JSON as a string. */
export function embedded<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value) => {
    try {
      return typeof value === "string"
        ? parseJson(value.trim().replace(/^```(?:json)?|```$/g, ""), "It", "")
        : value;
    } catch {
      return value;
    }
  }, schema);
}

const FOCUS_QUESTIONS: readonly (readonly [string, RegExp, Record<Language, string>])[] = [
  ["diagnosis", /diagnos|诊断/i, { en: "What is the diagnosis?", zh: "应如何诊断？" }],
  ["classification", /classif|分[类型级期]/i, { en: "What is the classification?", zh: "应如何分类？" }],
  ["screening", /screen|筛查/i, { en: "What screening is advised?", zh: "应如何筛查？" }],
  ["management", /manage|管理|治疗/i, { en: "What is the management?", zh: "应如何处理？" }],
];

/** The guideline's focus, put as the question about the patient. */
export function questionOfFocus(focus: string | undefined, language: Language): string | undefined {
  return FOCUS_QUESTIONS.find(([, pattern]) => pattern.test(focus ?? ""))?.[2][language];
}

export function focusOfQuestion(question: string | undefined): string {
  return FOCUS_QUESTIONS.find(([, pattern]) => pattern.test(question ?? ""))?.[0] ?? "management";
}
