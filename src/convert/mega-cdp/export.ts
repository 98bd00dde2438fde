import { basename, extname, join } from "node:path";
import type { Case } from "../../benchmark/case.ts";
import type { LeftOut } from "../../benchmark/left-out.ts";
import { leftOutNotes } from "../../benchmark/left-out.ts";
import {
  focusOfQuestion,
  guidelinePathOf,
  MEGA_FILES,
  MEGA_FORMAT,
  megaMetaOf,
  PART_NAMES,
} from "../../benchmark/mega-cdp/layout.ts";
import { readGuideline } from "../../guideline/read.ts";
import { groupBy } from "../../support/collections.ts";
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
const LOST_TREE_FIELDS = ["title", "variables", "test", "ifUnknown", "acceptable", "forbidden"];

type Rows = Record<keyof typeof MEGA_FILES, object[]>;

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
  const { benchmark } = contents;
  const files = new Map<string, string>();
  const leftOut: LeftOut[] = [];
  const leaveOut = (one: Case, reason: string): unknown =>
    leftOut.push({ ...present(benchmark).placeOf(one), reason });
  const nameOf = namer();

  for (const [index, entry] of entriesOf(contents).entries()) {
    const { part, name, guideline, tree } = entry;
    const filename = nameOf(name);
    const rows = rowsOf(entry, { guideline_id: index + 1, filename }, leaveOut);
    for (const [kind, file] of Object.entries(MEGA_FILES)) {
      const path = `${part}/${file}`;
      files.set(path, (files.get(path) ?? "") + jsonLines(rows[kind as keyof Rows]));
    }
    if (guideline === undefined) note(`${name} has no guideline, so its Markdown file holds only a title.`);
    files.set(guidelinePathOf(`${part}/`, filename), `${guideline ?? `# ${tree?.title ?? name}`}\n`);
  }

  const cases = (benchmark?.cases.length ?? 0) - leftOut.length;
  if (cases === 0 && leftOut[0]) {
    const { reason, ...place } = leftOut[0];
    throw new InputError({
      ...place,
      problem: `${MEGA_FORMAT} can hold none of these cases: ${reason}.`,
      fix: "Choose another format.",
    });
  }
  leftOutNotes(leftOut).forEach(note);
  noteLosses(contents, note);
  return { files, cases };
}

function noteLosses({ benchmark, trees }: Contents, note: Note): void {
  const parts = trees.flatMap(({ document }) => [document, ...Object.values(document.nodes)]);
  noteLostFields(MEGA_FORMAT, benchmark?.cases ?? [], (field) => !KEPT_FIELDS.includes(field), note);
  noteLostFields(`A tree of ${MEGA_FORMAT}`, parts, (field) => LOST_TREE_FIELDS.includes(field), note);
  if (!benchmark) note("Trees have no vignettes. To evaluate, convert what `guidepath cases` makes of them.");
}

/** An entry with no cases lists every path of its tree. */
function rowsOf(
  { tree, cases }: Entry,
  ids: { guideline_id: number; filename: string },
  leaveOut: (one: Case, reason: string) => unknown,
): Rows {
  const [first] = cases;
  const key = { ...ids, language: first?.language ?? tree?.language };
  const focus = (first && megaMetaOf(first)?.focus) ?? focusOfQuestion(first?.question ?? tree?.question);
  const root = tree && chained(tree);
  const indexes = new Map((root ? nodesUnder(root) : []).map((node, place) => [node, place + 1]));

  const held = cases.flatMap((one) => {
    const route = root && routeOf(one, root, tree);
    const { questions, pathway = questions ?? [], outcome } = one;
    if (root ? route === undefined : pathway.length === 0) {
      leaveOut(one, root ? "its facts do not lead down a yes/no path to its outcome" : "it has no pathway");
      return [];
    }
    const steps = route && one.facts ? route.turns.map(({ link, verdict }) => link.steps[verdict]) : pathway;
    const path = route
      ? pathOf(route, indexes)
      : [...(questions ?? pathway).map((condition) => ({ condition })), { conclusion: outcome }];
    return { text: one.vignette, path, statements: megaMetaOf(one)?.statements ?? [...steps, outcome] };
  });
  const paths =
    root && !first ? routesFrom(root).map((route) => pathOf(route, indexes)) : held.map(({ path }) => path);
  return {
    trees: root ? [{ ...key, text: JSON.stringify(extractionOf(root, indexes, focus)) }] : [],
    paths: [{ ...key, primary_clinical_focus: focus, paths }],
    vignettes: held.map(({ text }, place) => ({ ...key, path_id: place + 1, text })),
    references: held.map(({ statements }, place) => ({
      ...key,
      path_id: place + 1,
      output_text: JSON.stringify(statements),
    })),
  };
}

function pathOf({ turns, leaf }: Route, indexes: ReadonlyMap<Chained, number>): object[] {
  return [
    ...turns.map(({ link, verdict }) => ({
      index: indexes.get(link),
      condition: link.description,
      decision_outcome: verdict,
    })),
    { index: indexes.get(leaf), conclusion: leaf.conclusion },
  ];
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
  const groups = groupBy(benchmark.cases, ({ split = "test", tree, guideline, language }) =>
    JSON.stringify([PART_NAMES[split], tree, guideline, language]),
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
