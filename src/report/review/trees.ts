import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Document, isCollection } from "yaml";
import type { Benchmark } from "../../benchmark/read.ts";
import { checkNumbers } from "../../build/check-numbers.ts";
import { readGuideline } from "../../guideline/read.ts";
import { unique } from "../../support/collections.ts";
import { InputError, type Problem, present } from "../../support/errors.ts";
import { extensionOf, kindOf, readText, writeText } from "../../support/files.ts";
import { hashOf } from "../../support/hash.ts";
import { isInside } from "../../support/inside.ts";
import { parseTreeSource, readTreeContent } from "../../tree/content.ts";
import { outlineOf } from "../../tree/outline.ts";
import { inspectTreeSource, TREE_EXTENSIONS, TREE_FOLDERS } from "../../tree/read.ts";
import type { NodeChange, ReviewedTree } from "./api.ts";
import { locateQuotes } from "./locate-quotes.ts";
import { requireVersion } from "./version.ts";

export function treePathsOf(benchmark: Benchmark): string[] {
  return namedOrListed(benchmark).filter((path) => isTreeIn(benchmark, path));
}

function namedOrListed({ folder, cases }: Benchmark): string[] {
  const listed = TREE_FOLDERS.filter((name) => kindOf(join(folder, name)) === "folder").flatMap((name) =>
    readdirSync(join(folder, name)).map((file) => `${name}/${file}`),
  );
  return unique([...cases.flatMap(({ tree }) => tree ?? []), ...listed.sort()]);
}

function isTreeIn({ folder }: Benchmark, path: string): boolean {
  return TREE_EXTENSIONS.includes(extensionOf(path)) && isInside(folder, join(folder, path));
}

export function reviewedTree(benchmark: Benchmark, path: string): ReviewedTree {
  const file = fileOf(benchmark, path);
  const source = readText(file);
  const { tree, content } = readTreeContent(file, { isOnlyDrawn: true });
  const outline = outlineOf(tree);
  const guideline = tree.guideline && join(dirname(file), tree.guideline);
  const isReadable = guideline && isInside(benchmark.folder, guideline) && kindOf(guideline);
  const text = isReadable ? readGuideline(guideline) : undefined;
  return {
    path,
    version: hashOf(source),
    outline,
    definitions: Object(content).nodes,
    variables: Object.fromEntries(
      [...tree.variables].map(([name, { label, unit }]) => [name, { label, unit }]),
    ),
    reviews: Object.fromEntries(tree.reviews ?? []),
    problems: problemsOf(benchmark, file, source).map(({ problem, fix }) => `${problem} ${fix}`),
    guideline: text === undefined ? undefined : { text, marks: locateQuotes(text, outline.nodes) },
  };
}

/** Saves a change unless it adds a problem. Older problems may stay, so that they can be mended one by one. */
export function changeNode(
  benchmark: Benchmark,
  { tree, id, version, definition, review }: NodeChange,
): void {
  const file = fileOf(benchmark, tree);
  const before = readText(file);
  requireVersion(version, hashOf(before));
  if (!readTreeContent(file, { isOnlyDrawn: true }).tree.nodes.has(id))
    throw new InputError({ problem: `There is no node "${id}".`, fix: "Reload the page." });

  const { document } = present(parseTreeSource(file, before).parsed);
  if (definition) update(document, ["nodes", id], document.toJS().nodes[id], definition);
  const { reviews } = document.toJS();
  const { [id]: _, ...others } = reviews ?? {};
  const wanted = review ? { ...reviews, [id]: review.note ? review : review.verdict } : others;
  update(document, ["reviews"], reviews, Object.keys(wanted).length > 0 ? wanted : undefined);

  const after =
    extensionOf(file) === ".json"
      ? `${JSON.stringify(document, null, 2)}\n`
      : document.toString({ lineWidth: 0 });
  const known = new Set(problemsOf(benchmark, file, before).map(({ problem }) => problem));
  const added = problemsOf(benchmark, file, after).filter(({ problem }) => !known.has(problem));
  if (added.length > 0) throw new InputError(added);
  writeText(file, after);
}

function fileOf(benchmark: Benchmark, path: string): string {
  if (namedOrListed(benchmark).includes(path) && isTreeIn(benchmark, path))
    return join(benchmark.folder, path);
  throw new InputError({ problem: `This benchmark has no tree "${path}".`, fix: "Reload the page." });
}

function problemsOf({ folder }: Benchmark, file: string, source: string): Problem[] {
  return inspectTreeSource(file, source, { within: folder, moreChecks: checkNumbers }).problems;
}

/** Touches only what differs, since a comment belongs to the part that it stands by. */
function update(document: Document, path: readonly (string | number)[], was: unknown, wanted: unknown): void {
  if (isDeepStrictEqual(was, wanted)) return;
  const isAlike =
    was instanceof Object && wanted instanceof Object && Array.isArray(was) === Array.isArray(wanted);
  if (wanted === undefined) document.deleteIn(path);
  else if (!isAlike || !isCollection(document.getIn(path, true)))
    document.setIn(path, wanted instanceof Object ? document.createNode(wanted) : wanted);
  else {
    // What goes, goes from the end, so that a list's other items keep their places.
    const gone = Object.keys(was).filter((key) => !Object.hasOwn(wanted, key));
    for (const key of [...Object.keys(wanted), ...gone.reverse()])
      update(
        document,
        [...path, Array.isArray(was) ? Number(key) : key],
        Object(was)[key],
        Object(wanted)[key],
      );
  }
}
