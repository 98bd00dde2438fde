import { z } from "zod";
import { getOrSet, groupBy } from "../../support/collections.ts";
import { InputError, type Problem } from "../../support/errors.ts";
import { fileIn } from "../../support/inside.ts";
import { listOf, rule, text } from "../../support/schema.ts";
import { nameSchema } from "../../tree/parse-test.ts";
import type { Case } from "../case.ts";
import type { Source } from "../formats/format.ts";
import { parseColumns } from "../formats/format.ts";
import { jsonRows } from "../json-rows.ts";
import type { LeftOut } from "../left-out.ts";
import type { Row } from "../row.ts";
import { mapRows, placeOfRow } from "../rows.ts";
import {
  caseKeyOf,
  embedded,
  guidelineKeySchema,
  guidelinePathOf,
  keyText,
  languageNamed,
  MEGA_FILES,
  MEGA_FORMAT,
  megaPartsAt,
  type Part,
  questionOfFocus,
} from "./layout.ts";

const pathSchema = z
  .array(z.object({ index: nameSchema.optional(), condition: text.optional(), conclusion: text.optional() }))
  .refine(
    (path) => path.every((step, index) => (index < path.length - 1 ? step.condition : step.conclusion)),
    rule(
      "is not conditions and then a conclusion",
      "Give each entry a `condition`, and the last a `conclusion`.",
    ),
  );
const pathsSchema = guidelineKeySchema.extend({
  primary_clinical_focus: z.string().nullish(),
  paths: z.array(pathSchema.nullable()),
});
const referenceSchema = z.object({ output_text: embedded(z.array(text).min(1)) });
const vignetteSchema = z.looseObject({ text });
const treeRowSchema = z.object({
  filename: guidelineKeySchema.shape.filename,
  language: z.unknown().optional(),
  text: embedded(
    z.object({
      primary_clinical_focus: z.string().nullish(),
      decision_tree: z.unknown(),
      node_guideline_mapping: z.record(z.string(), listOf(z.string().trim())).default({}),
    }),
  ),
});

interface Path extends Pick<Case, "questions" | "nodes"> {
  outcome?: string;
  focus?: string;
}

/** The cases of a MEGA-CDP folder. Guidelines and trees stay on disk until a prompt needs them. */
export function readMegaCases(root: string): Source {
  const problems: Problem[] = [];
  const excluded: LeftOut[] = [];
  const rows = megaPartsAt(root).flatMap((part) => casesOfPart(root, part, problems, excluded));
  let trees: Map<string, MegaTree[]> | undefined;
  function quotesOf(guideline: string): string[] {
    trees ??= groupBy(readMegaTrees(root), (tree) => tree.guideline);
    const mappings = (trees.get(guideline) ?? []).map(({ node_guideline_mapping }) => node_guideline_mapping);
    return mappings.flatMap((mapping) => Object.values(mapping).flat()).filter(Boolean);
  }
  return { format: MEGA_FORMAT, file: root, folder: root, rows, problems, excluded, quotesOf };
}

function casesOfPart(root: string, { prefix, split }: Part, problems: Problem[], excluded: LeftOut[]): Row[] {
  const read = <Value>(name: string, take: (row: Row) => Value | undefined): Value[] =>
    mapRows(jsonRows(fileIn(root, prefix + name), problems), problems, take);
  function addOnce<Value>(map: Map<string, Value>, key: string, value: Value): void {
    if (map.has(key))
      throw new InputError({ problem: `An earlier row has the case ${key} too.`, fix: "Keep one." });
    map.set(key, value);
  }

  // A guideline's paths repeat its questions many times, so each is held once.
  const texts = new Map<string, string>();
  const shared = (one: string): string => getOrSet(texts, one, () => one);
  const paths = new Map<string, Path>();
  read(MEGA_FILES.paths, ({ content }) => {
    const { paths: all, primary_clinical_focus: focus, ...key } = parseColumns(pathsSchema, content);
    for (const [index, path] of all.entries()) {
      if (!path?.length) continue;
      const nodes = path.flatMap((step) => step.index ?? []);
      addOnce(paths, keyText({ ...key, path_id: index + 1 }), {
        questions: path.slice(0, -1).map(({ condition = "" }) => shared(condition)),
        outcome: path.at(-1)?.conclusion,
        nodes: nodes.length === path.length ? nodes : undefined,
        focus: focus || undefined,
      });
    }
  });

  const references = new Map<string, Row & { content: string[] }>();
  read(MEGA_FILES.references, (row) => {
    const content = parseColumns(referenceSchema, row.content).output_text;
    addOnce(references, keyText(caseKeyOf(row.content)), { ...row, content });
  });

  const unused = new Set(references.values());
  const cases = read(MEGA_FILES.vignettes, (row): Row => {
    const key = caseKeyOf(row.content);
    const [path, reference] = [paths.get(keyText(key)), references.get(keyText(key))];
    if (reference) unused.delete(reference);
    const { text: vignette, language: named, ...others } = parseColumns(vignetteSchema, row.content);
    if (!path || !reference) {
      throw new InputError({
        problem: `${path ? MEGA_FILES.references : MEGA_FILES.paths} has nothing for the case ${keyText(key)}.`,
        fix: "Correct its ids, or add its path.",
      });
    }
    const { focus, questions = [], ...rest } = path;
    const statements = reference.content;
    const language = languageNamed(named);
    const content: Partial<Case> = {
      id: prefix + keyText(key),
      guideline: shared(guidelinePathOf(prefix, key.filename)),
      vignette,
      question: questionOfFocus(focus, language),
      // The last statement is the conclusion, and no step, unless it is also the last condition's only one.
      pathway: statements.length > questions.length ? statements.slice(0, -1) : statements,
      questions,
      ...rest,
      language,
      split,
      meta: { ...others, ...key, focus, statements },
    };
    return { ...row, content };
  });
  for (const row of unused) excluded.push({ ...placeOfRow(row), reason: "no vignette has the path's ids" });
  return cases;
}

export type MegaTree = z.output<typeof treeRowSchema>["text"] &
  Pick<Case, "language"> & { filename: string; guideline: string; place: Pick<Problem, "file" | "line"> };

/** The trees as their rows hold them. A faulty row is added to `problems` or, without that list, thrown. */
export function readMegaTrees(root: string, problems?: Problem[]): MegaTree[] {
  const found = problems ?? [];
  const trees = megaPartsAt(root).flatMap(({ prefix }) =>
    mapRows(jsonRows(fileIn(root, prefix + MEGA_FILES.trees), found), found, (row): MegaTree => {
      const { filename, language, text: tree } = parseColumns(treeRowSchema, row.content);
      const guideline = guidelinePathOf(prefix, filename);
      return { ...tree, filename, language: languageNamed(language), guideline, place: placeOfRow(row) };
    }),
  );
  if (problems === undefined && found.length > 0) throw new InputError(found);
  return trees;
}
