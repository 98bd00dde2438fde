import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { messageOf, type Problem, present } from "./errors.ts";
import type { FieldPath } from "./schema.ts";

export interface YamlFile {
  /** Nothing if there are `problems`. */
  content: unknown;
  problems: Problem[];
  /** The line of a field or, if it is absent, of the nearest field around it. */
  lineOf(path: FieldPath): number;
  /** Where a top-level field's value starts and ends in the source. */
  rangeOf(key: string): [number, number];
}

const SYNTAX_FIX = 'Check the indentation, and put text with special characters in quotes, as in op: ">=".';

/** YAML, or JSON, which is YAML too, with the line of each field. */
export function parseYaml(file: string, source: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: "silent" });
  const problems: Problem[] = document.errors.map(({ pos, message, code }) => ({
    file,
    line: lineCounter.linePos(pos[0]).line,
    problem: `${message}.`,
    fix: code === "DUPLICATE_KEY" ? "Rename or remove one of the two." : SYNTAX_FIX,
  }));
  let content: unknown;
  try {
    content = problems.length === 0 ? document.toJS() : undefined;
  } catch (error) {
    problems.push({ file, problem: `${messageOf(error)}.`, fix: "Write the aliased parts out in full." });
  }
  return {
    content,
    problems,
    lineOf: (path) => lineCounter.linePos(offsetOf(document.contents, path)).line,
    rangeOf(key) {
      const node = document.get(key, true);
      const [start, end] = present(isNode(node) ? node.range : undefined);
      return [start, start + source.slice(start, end).trimEnd().length];
    },
  };
}

function offsetOf(root: unknown, path: FieldPath): number {
  let node = root;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}
