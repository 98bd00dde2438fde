import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type YAMLError,
} from "yaml";
import { messageOf, type Problem, present } from "./errors.ts";
import type { FieldPath } from "./schema.ts";

/** A mistake at an offset in the source. */
export interface Slip extends Pick<Problem, "problem" | "fix"> {
  offset: number;
}

export interface YamlFile {
  /** Nothing if the syntax is broken. A repeated key, or a mended slip, leaves the rest readable. */
  content: unknown;
  problems: Problem[];
  /** The line of a field or, if it is absent, of the nearest field around it. */
  lineOf(path: FieldPath): number;
  /** Where a top-level field's value starts and ends in the source. */
  rangeOf(key: string): [number, number];
}

/** Remedies, by what the line of a syntax error holds. */
const SYNTAX_FIXES: readonly (readonly [RegExp, string])[] = [
  [/(?:^ *|[:-])\u00a0/, "Replace the no-break space on this line with an ordinary one."],
  [/^```/, "Remove the lines of backticks."],
  [/\bop:\s*[>!]/, 'Put the operator in quotes, as in op: ">=".'],
  [/^[^"']*\{[\p{L}\d_]+\}/u, "Put a phrase that holds {braces} in quotes."],
  [/^[^"'{]*: [^"'{]*: /, "Put a text that holds a colon in quotes."],
  [/[:-] +[>|*&!%@`]/, "Put a text that starts with a sign in quotes."],
];

/** YAML, or JSON, which is YAML too, with the line of each field. `mend` may correct the document before it is read. */
export function parseYaml(
  file: string,
  source: string,
  mend: (document: Document, source: string) => Slip[] = () => [],
): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, logLevel: "error" });
  // An unknown tag is only a warning to YAML, but it drops the word that it is made of.
  const errors = [
    ...document.errors,
    ...document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED"),
  ];
  // What follows the first syntax error is mostly its echo.
  const broken =
    errors.find(({ code }) => code === "TAB_AS_INDENT") ??
    errors.find(({ code }) => code !== "DUPLICATE_KEY");
  const slips = broken
    ? [explain(broken, source)]
    : [...errors.map((error) => explain(error, source)), ...mend(document, source)];
  const problems = slips.map(
    ({ offset, problem, fix }): Problem => ({ file, line: lineCounter.linePos(offset).line, problem, fix }),
  );
  let content: unknown;
  try {
    content = broken ? undefined : document.toJS();
  } catch (error) {
    const fix = "Put a text that starts with * in quotes, and write aliased parts out in full.";
    problems.push({ file, problem: `${messageOf(error)}.`, fix });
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

function explain({ code, message, pos: [offset] }: YAMLError, source: string): Slip {
  const [rest = ""] = source.slice(offset).split("\n", 1);
  if (code === "DUPLICATE_KEY") {
    const key = rest.replace(/\s*:.*/, "").replace(/^["']|["']$/g, "");
    return { offset, problem: `"${key}" is given twice.`, fix: "Rename or remove one of the two." };
  }
  if (code === "TAB_AS_INDENT") {
    return { offset, problem: "This line is indented with a tab.", fix: "Indent with spaces only." };
  }
  if (code === "MULTIPLE_DOCS") {
    return { offset, problem: "A second document starts here.", fix: "Give it a file of its own." };
  }
  const line = source.slice(source.lastIndexOf("\n", offset - 1) + 1, offset) + rest;
  const fix = SYNTAX_FIXES.find(([pattern]) => pattern.test(line))?.[1];
  return {
    offset,
    problem: `${message}.`,
    fix: fix ?? "Check the indentation, brackets and quotes here and in the lines above.",
  };
}

function offsetOf(root: unknown, path: FieldPath): number {
  let node = root;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.findLast((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}
