import { basename, extname, join } from "node:path";
import type { Case } from "../../benchmark/case.ts";
import { leftOutNotes } from "../../benchmark/left-out.ts";
import {
  focusOfQuestion,
  guidelinePathOf,
  MEGA_FILES,
  MEGA_FORMAT,
  megaMetaOf,
  PART_NAMES,
} from "../../benchmark/mega-cdp/layout.ts";
import type { LeftOut } from "../../benchmark/source.ts";
import { readGuideline } from "../../guideline/read.ts";
import { getOrSet, groupBy } from "../../support/collections.ts";
import { InputError, present } from "../../support/errors.ts";
import { jsonLines } from "../../support/files.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Contents, type Files, type NamedTree, type Note, namer, noteLostFields } from "../contents.ts";
import { type Chained, chained } from "./chain.ts";
import { nodesUnder, type Route, routeOf, routesFrom } from "./routes.ts";

const KEPT_FIELDS = [
  "vignette",
  "guideline",
  "pathway",
  "questions",
  "outcome",
  "language",
  "split",
  "tree",
  "nodes",
];

/** A guideline with one tree, or with none, and its cases in one part of the folder. */
interface Entry {
  part: string;
  name: string;
  guideline?: string;
  tree?: Tree;
  cases: Case[];
}

/** MEGA-CDP's folder. It has one tree for a guideline and one case for a path, so each of our trees gets a copy
 *  of its guideline, and a path is listed once for each of its cases. */
export function exportMega(contents: Contents, note: Note): { files: Files; cases: number } {
  const { benchmark, trees } = contents;
  const files: Files = new Map();
  const rows = new Map<string, unknown[]>();
  const leftOut: LeftOut[] = [];
  const nameOf = namer();
  let written = 0;

  for (const [index, { part, name, guideline, tree, cases }] of entriesOf(contents).entries()) {
    const add = (file: keyof typeof MEGA_FILES, ...more: unknown[]): unknown =>
      getOrSet(rows, `${part}/${MEGA_FILES[file]}`, () => []).push(...more);
    const [first] = cases;
    const key = {
      guideline_id: index + 1,
      filename: nameOf(name),
      language: first?.language ?? tree?.language,
    };
    const focus = (first && megaMetaOf(first)?.focus) ?? focusOfQuestion(first?.question ?? tree?.question);
    const root = tree && chained(tree);
    const indexes = new Map((root ? nodesUnder(root) : []).map((node, place) => [node, place + 1]));
    const entriesOfRoute = ({ turns, leaf }: Route): object[] => [
      ...turns.map(({ link, verdict }) => ({
        index: indexes.get(link),
        condition: link.description,
        decision_outcome: verdict,
      })),
      { index: indexes.get(leaf), conclusion: leaf.conclusion },
    ];

    const held = cases.flatMap((one) => {
      const route = root && routeOf(one, root, tree);
      const { questions, pathway = questions ?? [], outcome } = one;
      const reason = root
        ? route === undefined && "its facts do not lead down a yes/no path to its outcome"
        : pathway.length === 0 && "it has no pathway";
      if (reason) {
        leftOut.push({ ...present(benchmark).placeOf(one), reason });
        return [];
      }
      const steps =
        route && one.facts ? route.turns.map(({ link, verdict }) => link.steps[verdict]) : pathway;
      const path = route
        ? entriesOfRoute(route)
        : [...(questions ?? pathway).map((condition) => ({ condition })), { conclusion: outcome }];
      return [{ one, path, statements: megaMetaOf(one)?.statements ?? [...steps, outcome] }];
    });
    written += held.length;
    const paths = benchmark || !root ? held.map(({ path }) => path) : routesFrom(root).map(entriesOfRoute);
    add("trees", ...(root ? [{ ...key, text: JSON.stringify(extractionOf(root, indexes, focus)) }] : []));
    add("paths", { ...key, primary_clinical_focus: focus, paths });
    add("vignettes", ...held.map(({ one }, place) => ({ ...key, path_id: place + 1, text: one.vignette })));
    add(
      "references",
      ...held.map(({ statements }, place) => ({
        ...key,
        path_id: place + 1,
        output_text: JSON.stringify(statements),
      })),
    );
    if (guideline === undefined) note(`${name} has no guideline, so its Markdown file holds only a title.`);
    files.set(guidelinePathOf(`${part}/`, key.filename), `${guideline ?? `# ${tree?.title ?? name}`}\n`);
  }

  const [firstLeft] = leftOut;
  if (written === 0 && firstLeft)
    throw new InputError({
      ...firstLeft,
      problem: `${MEGA_FORMAT} can hold none of these cases: ${firstLeft.reason}.`,
      fix: "Choose another format.",
    });
  for (const [path, content] of rows) files.set(path, jsonLines(content));
  leftOutNotes(leftOut).forEach(note);
  noteLostFields(MEGA_FORMAT, benchmark?.cases ?? [], (field) => !KEPT_FIELDS.includes(field), note);
  const parts = trees.flatMap(({ document }) => [document, ...Object.values(document.nodes)]);
  noteLostFields(
    `A tree of ${MEGA_FORMAT}`,
    parts,
    (field) => ["title", "variables", "test", "ifUnknown", "acceptable", "forbidden"].includes(field),
    note,
  );
  if (!benchmark)
    note(
      "Trees have no vignettes. For a folder that can be evaluated, convert what `guidepath cases` makes of them.",
    );
  return { files, cases: written };
}

function entriesOf({ benchmark, trees }: Contents): Entry[] {
  const ofTree = ({ name, tree, guideline }: NamedTree): Omit<Entry, "part" | "cases"> => ({
    name,
    tree,
    guideline: guideline?.text,
  });
  if (benchmark === undefined)
    return trees.map((one) => ({ ...ofTree(one), part: PART_NAMES.test, cases: [] }));
  const byPath = new Map(trees.map((one) => [one.path, one]));
  const groups = groupBy(benchmark.cases, ({ split, tree, guideline, language }) =>
    JSON.stringify([split, tree, guideline, language]),
  );
  return [...groups.values()].map((cases) => {
    const { split = "test", guideline, tree = guideline } = present(cases[0]);
    const named = tree === undefined ? undefined : byPath.get(tree);
    const path = guideline ?? benchmark.file;
    return {
      ...(named ? ofTree(named) : { name: basename(path, extname(path)) }),
      ...(guideline && { guideline: readGuideline(join(benchmark.folder, guideline)) }),
      part: PART_NAMES[split],
      cases,
    };
  });
}

function extractionOf(root: Chained, indexes: ReadonlyMap<Chained, number>, focus: string): object {
  const nested = (node: Chained): object =>
    "conclusion" in node
      ? { index: indexes.get(node), leaf: true, conclusion: node.conclusion }
      : {
          index: indexes.get(node),
          description: node.description,
          yes: nested(node.yes),
          no: nested(node.no),
        };
  const quotes = [...indexes].map(([{ source }, index]) => [index, source.cite.map(({ quote }) => quote)]);
  return {
    primary_clinical_focus: focus,
    decision_tree: nested(root),
    node_guideline_mapping: Object.fromEntries(quotes),
  };
}
