import { join } from "node:path";
import { z } from "zod";
import { questionOfFocus } from "../../benchmark/mega-cdp/layout.ts";
import { type MegaTree, readMegaTrees } from "../../benchmark/mega-cdp/read.ts";
import { quoteFinder } from "../../guideline/quotes.ts";
import { readGuideline } from "../../guideline/read.ts";
import { InputError, type Problem } from "../../support/errors.ts";
import { isInside } from "../../support/inside.ts";
import { LIMITS } from "../../support/limits.ts";
import { parseFields, text } from "../../support/schema.ts";
import { FORMAT } from "../../support/stored.ts";
import { nameSchema } from "../../tree/parse-test.ts";
import { type NamedTree, type Note, parsedTree, type TreeDocument } from "../contents.ts";
import { NOT_COVERED } from "../mermaid.ts";

const ANSWERS = { en: { yes: "Yes", no: "No" }, zh: { yes: "是", no: "否" } } as const;

const index = nameSchema.optional();
const leafSchema = z.object({ index, conclusion: text });
const innerSchema = z.object({ index, description: text, yes: z.looseObject({}), no: z.looseObject({}) });

/** The trees of a MEGA-CDP folder. Those that cannot be used are added to `problems`. */
export function importMegaTrees(root: string, problems: Problem[], note: Note): NamedTree[] {
  return readMegaTrees(root, problems).flatMap((mega) => {
    try {
      return namedTreeOf(mega, root, note);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems.map((problem) => ({ ...mega.place, ...problem })));
      return [];
    }
  });
}

function namedTreeOf(mega: MegaTree, root: string, note: Note): NamedTree {
  const { filename: name, language, place, guideline: path, node_guideline_mapping: quotes } = mega;
  if (!isInside(root, join(root, path)))
    throw new InputError({ problem: `"${path}" is outside the folder.`, fix: "Put a copy there." });
  const guideline = { name, text: readGuideline(join(root, path)) };
  const find = quoteFinder(guideline.text);
  /** Its quotes were never checked, and one that is not in the guideline would make the whole tree unusable. */
  function isInGuideline(quote: string): boolean {
    const isThere = find(quote) !== undefined;
    if (!isThere)
      note(`${place.file}:${place.line}: Left out: the quote "${quote}" is not in ${path} as it stands.`);
    return isThere;
  }
  const nodes: TreeDocument["nodes"] = Object.create(null);

  function add(raw: unknown, depth: number): string {
    if (depth > LIMITS.stepsInAPathway)
      throw new InputError({
        problem: `A path has more than ${LIMITS.stepsInAPathway} steps.`,
        fix: "Split the tree.",
      });
    const { 是: yes, 否: no, ...fields } = Object(raw);
    const { value: node, problems } = parseFields(fields.conclusion ? leafSchema : innerSchema, {
      yes,
      no,
      ...fields,
    });
    if (node === undefined)
      throw new InputError(problems.map(({ problem, fix }) => ({ problem: `In the tree, ${problem}`, fix })));
    const id =
      node.index === undefined || node.index in nodes ? `node${Object.keys(nodes).length + 1}` : node.index;
    const cited = Object.hasOwn(quotes, node.index ?? "")
      ? quotes[node.index ?? ""]?.filter(Boolean).filter(isInGuideline)
      : undefined;
    const cite = cited?.length ? cited : undefined;
    if ("conclusion" in node) {
      nodes[id] =
        node.conclusion === NOT_COVERED[language]
          ? { notCovered: true, cite }
          : { outcome: node.conclusion, cite };
      return id;
    }
    nodes[id] = {};
    const [ifYes, ifNo] = (["yes", "no"] as const).map((verdict) => ({
      step: `${node.description} ${ANSWERS[language][verdict]}`,
      next: add(node[verdict], depth + 1),
    }));
    nodes[id] = { ask: node.description, cite, ifYes, ifNo };
    return id;
  }

  const question = questionOfFocus(mega.primary_clinical_focus ?? undefined, language);
  const document = {
    format: FORMAT,
    title: name,
    question,
    language,
    root: add(mega.decision_tree, 0),
    nodes: { ...nodes },
  };
  return { name, document, tree: parsedTree(document, place), guideline, path };
}
