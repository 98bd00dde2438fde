import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, type Pair, Scalar } from "yaml";
import { getOrSet } from "./collections.ts";
import { InputError, messageOf, type Problem } from "./errors.ts";
import { readText } from "./files.ts";
import { refuseNuls } from "./garbled.ts";
import { checkSize, LIMITS, MEGABYTE, pastLimit, tooDeep } from "./limits.ts";
import type { FieldPath, FieldProblem } from "./schema.ts";
import { documentOf, type Slip, WRITE_OUT_ALIASES } from "./yaml-syntax.ts";

export interface YamlFile<Result> {
  /** What is wrong with the syntax. */
  problems: Problem[];
  /** Nothing if the syntax is broken. A repeated key, or a mended slip, leaves the rest readable. */
  parsed?: Result & { content: unknown; document: Document };
  /** The line of a field or, if it is absent, of the nearest field around it. */
  lineOf(path: FieldPath): number;
  locate(problem: FieldProblem): Problem;
}

/** A field is looked into only once its own name is right, so corrections come a level at a time. */
const MOST_ROUNDS = 10;

export function readYamlSource(file: string): string {
  checkSize(file, LIMITS.yamlMegabytes, "Split it: each decision can have a tree of its own.");
  const source = readText(file);
  refuseNuls(file, source);
  return source;
}

/** YAML, or JSON, which is YAML too, as `read` understands it. Where one of `read`'s problems knows what was
 *  meant, the document is corrected and read again. `mend` may correct it first. */
export function parseYaml<Result extends { problems: FieldProblem[] }>(
  file: string,
  source: string,
  read: (content: unknown) => Result,
  mend: (document: Document, source: string) => Slip[] = () => [],
): YamlFile<Result> {
  const lines = new LineCounter();
  const { document, slips } = documentOf(source, lines);
  let find = finderIn(document);
  const lineOf = (path: FieldPath): number => lines.linePos(find(path).offset).line;
  const yaml: YamlFile<Result> = {
    problems: [...slips, ...(document ? mend(document, source) : [])].map(({ offset, problem, fix }) => ({
      file,
      line: lines.linePos(offset).line,
      problem,
      fix,
    })),
    lineOf,
    locate: ({ path, problem, fix }) => ({ file, line: lineOf(path), problem, fix }),
  };
  if (document === undefined) return yaml;
  try {
    for (let round = 1; ; round++) {
      const content = contentOf(document);
      const result = read(content);
      const isCorrected =
        round < MOST_ROUNDS &&
        result.problems.filter(({ path, meant }) => meant && correct(find(path), meant)).length > 0;
      if (!isCorrected) return { ...yaml, parsed: { ...result, content, document } };
      find = finderIn(document);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...yaml, problems: [...yaml.problems, ...error.problems.map((one) => ({ file, ...one }))] };
  }
}

function contentOf(document: Document): unknown {
  let content: unknown;
  try {
    content = document.toJS({ maxAliasCount: LIMITS.aliases + 1 }) ?? {};
  } catch (error) {
    const problem = messageOf(error);
    if (problem.startsWith("Excessive")) throw new InputError(tooManyCopies());
    throw new InputError({ problem: `${problem}.`, fix: "Put a text that starts with * in quotes." });
  }
  checkUnfolded(content, 1, { left: LIMITS.yamlMegabytes * MEGABYTE });
  return content;
}

function tooManyCopies(): Problem {
  const limit = `${LIMITS.aliases} copies, or ${LIMITS.yamlMegabytes} MB`;
  return pastLimit("Its aliases unfold to too much", limit, WRITE_OUT_ALIASES);
}

/** An alias shares its value, so small content can be endless or huge to whatever walks it. */
function checkUnfolded(value: unknown, depth: number, budget: { left: number }): void {
  budget.left -= typeof value === "string" ? value.length || 1 : 1;
  if (budget.left < 0) throw new InputError(tooManyCopies());
  if (value === null || typeof value !== "object") return;
  if (depth > LIMITS.nesting) throw new InputError(tooDeep());
  for (const part of Object.values(value)) checkUnfolded(part, depth + 1, budget);
}

interface Found {
  offset: number;
  /** These are absent unless the whole path is in the document. */
  node?: unknown;
  key?: unknown;
}

function finderIn(document: Document | undefined): (path: FieldPath) => Found {
  // A map of thousands of nodes may have a problem in each.
  const indexes = new Map<Pair[], Map<unknown, Pair>>();
  const pairOf = (pairs: Pair[], name: PropertyKey): Pair | undefined =>
    getOrSet(indexes, pairs, () => new Map(pairs.map((pair) => [String(pair.key), pair]))).get(name);
  return (path) => {
    let found: Found = { offset: 0, node: document?.contents };
    for (const name of path) {
      const { node, offset } = found;
      // A list may be written as its only item.
      if (name === 0 && !isSeq(node)) continue;
      const pair = isMap(node) ? pairOf(node.items, name) : undefined;
      const next = isSeq(node) ? node.items[Number(name)] : pair?.value;
      const start = pair?.key ?? next;
      if (!isNode(start)) return { offset };
      found = { offset: start.range?.[0] ?? offset, node: next, key: pair?.key };
    }
    return found;
  };
}

function correct({ node, key }: Found, meant: NonNullable<FieldProblem["meant"]>): boolean {
  const [scalar, value] = "name" in meant ? [key, meant.name] : [node, meant.value];
  if (!isScalar(scalar)) return false;
  Object.assign(scalar, { value, type: Scalar.PLAIN });
  return true;
}
