import { z } from "zod";
import { UnusableReply } from "../../model/ask-checked.ts";
import { jsonIn } from "../../model/json-in.ts";
import { type Model, TooLongError } from "../../model/model.ts";
import { chunks } from "../../support/collections.ts";
import { describeProblem, type Problem } from "../../support/errors.ts";
import { askFor, data, LANGUAGE_NAMES } from "../prompt.ts";
import { LEAST_SECTION_TOKENS } from "../settings.ts";
import { isRecommendation } from "../text/coverage.ts";
import type { Section } from "../text/sections.ts";
import { type Draft, draftSchema, type Source } from "./draft.ts";
import { TREE_RULES } from "./rules.ts";

const EARLIER_EDITION =
  'These trees were drawn from an earlier edition. Under "keep", name each that this text still bears out in full, with every quote. Give one that needs a change under its old "name", changing no more than you must. Leave out any whose decision is gone, and add trees only for decisions that none of these covers.';

const MOST_PROBLEMS_TOLD = 30;
const QUESTIONS_IN_A_STAND_IN = 4;

const extractionSchema = z.object({ keep: z.array(z.string()).default([]), trees: z.array(draftSchema) });

export type Extraction = z.output<typeof extractionSchema>;

/** The trees of one section. `earlier` holds those of the section that it replaces, by name. If the prompt or
 *  the reply did not fit, a section that can be halved is "tooLong". */
export async function extractTrees(
  author: Model,
  source: Source,
  earlier: ReadonlyMap<string, Draft>,
): Promise<Extraction | "tooLong"> {
  const { statements, tokens } = source.section;
  const canHalve = statements.length > 1 && tokens > LEAST_SECTION_TOKENS;
  const untilTooLong: Model = async (request) => {
    const reply = await author(request);
    if (!reply.isFinished) throw new TooLongError("The reply was cut off.");
    return reply;
  };
  const trees = [...earlier].map(([name, draft]) => data("Earlier tree", { name, ...draft }));
  const form = earlier.size > 0 ? '{"keep":[…],"trees":[…]}' : '{"trees":[…]}';
  const closing = `Write one JSON object and nothing else: ${form}. If the text holds no such decision, leave the list empty.`;
  const prompt = {
    shared: opening(source),
    own: [...(earlier.size > 0 ? [trees.join("\n"), EARLIER_EDITION] : []), closing],
    standIn: { trees: standInTrees(source.section) },
  };
  return askFor(canHalve ? untilTooLong : author, prompt, {
    wanted: "list of trees",
    parse({ text }) {
      const extraction = jsonIn(text, extractionSchema);
      const stranger = earlier.size > 0 && extraction.keep.find((name) => !earlier.has(name));
      if (stranger) throw new UnusableReply(`No earlier tree is named ${JSON.stringify(stranger)}.`);
      return extraction;
    },
  }).catch((error) => {
    if (canHalve && error instanceof TooLongError) return "tooLong";
    throw error;
  });
}

/** `round` keeps a model that repeats itself from being answered by its own saved reply. */
export function repairTree(
  author: Model,
  source: Source,
  draft: Draft,
  problems: readonly Problem[],
  round: number,
): Promise<Draft> {
  const told = problems
    .slice(0, MOST_PROBLEMS_TOLD)
    .map(({ problem, fix }) => describeProblem({ problem, fix }));
  const closing = `This is repair ${round}. Checks found these problems in this tree. Mend each that the text bears out, and change nothing else. Write one JSON object and nothing else: the whole tree.`;
  return askFor(
    author,
    { shared: opening(source), own: [data("Tree", draft), data("Problems", told), closing], standIn: draft },
    {
      wanted: "repair of the tree",
      parse: ({ text }) => draftSchema.parse(jsonIn(text, z.looseObject({ nodes: z.looseObject({}) }))),
    },
  );
}

/** A repair starts as its extraction did, so that a server can reuse the section that it has read. */
function opening({ title, language, section }: Source): string[] {
  const headings = section.headings.map(({ text }) => text);
  return [
    TREE_RULES,
    `Write every text of a tree in ${LANGUAGE_NAMES[language]}.`,
    data("Guideline", title),
    ...(headings.length > 0 ? [data("Headings above this part of it", headings)] : []),
    data("Text", section.text),
  ];
}

/** A dry run supposes that each recommendation gives one question and one outcome. */
function standInTrees({ statements }: Section): Draft[] {
  const letters = [..."wxyz"];
  return chunks(statements.filter(isRecommendation), QUESTIONS_IN_A_STAND_IN).map((group) => {
    const ids = letters.slice(0, group.length);
    const nodes = ids.flatMap((id, index) => {
      const cite = [group[index]?.text];
      const ifYes = { step: `The patient has finding ${id}`, next: `plan-${id}` };
      const ifNo = { step: `The patient lacks finding ${id}`, next: ids[index + 1] ?? "silent" };
      return [
        [id, { ask: `Does the patient have finding ${id}?`, test: { variable: id }, cite, ifYes, ifNo }],
        [ifYes.next, { outcome: `Follow the plan for finding ${id}`, cite }],
      ];
    });
    return {
      name: "decision",
      title: "The patients and their decision",
      variables: Object.fromEntries(ids.map((id) => [id, { label: `finding ${id}` }])),
      root: "w",
      nodes: { ...Object.fromEntries(nodes), silent: { notCovered: true } },
    };
  });
}
