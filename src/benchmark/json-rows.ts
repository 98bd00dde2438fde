import { InputError, type Problem } from "../support/errors.ts";
import { linesOf, readText } from "../support/files.ts";
import { refuseNuls } from "../support/garbled.ts";
import { endOfJson, parseJson } from "../support/json.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import type { Row, Rows } from "./row.ts";
import { AS_JSON_LINES, checkRowCount } from "./row-limits.ts";

/** JSON Lines, or one JSON array. */
export function readJsonRows(file: string): Rows {
  const problems: Problem[] = [];
  return { rows: [...jsonRows(file, problems)], problems };
}

/** The same one row at a time, so that a large file is never in memory whole. */
export function* jsonRows(file: string, problems: Problem[]): Generator<Row> {
  checkSize(file, LIMITS.jsonLinesMegabytes);
  const first = openingOf(file);
  if (first?.opening.startsWith("[")) return yield* arrayRows(file, problems);
  // Every line of an indented object would be reported for that one fault.
  if (first?.opening === "{") {
    const problem = "This holds a JSON object that is spread over several lines.";
    const fix = "Write each row on one line, or all as one JSON array.";
    problems.push({ file, line: first.line, problem, fix });
    return;
  }
  // Counting first costs little, and rows past the limit would fill the memory.
  let count = 0;
  for (const _ of writtenLinesOf(file)) checkRowCount(file, ++count);

  for (const { json, line } of writtenLinesOf(file)) {
    // Such a line is the rest of an array that starts after a code fence or a comment.
    if (json === "[" && problems.at(-1)?.file === file) return;
    try {
      yield {
        content: parseJson(json, "This line", "Write each row as one JSON object on one line."),
        file,
        line,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems.map((problem) => ({ file, line, ...problem })));
    }
  }
}

/** It keeps only two characters, since the first line may be the whole file. */
function openingOf(file: string): { opening: string; line: number } | undefined {
  const [first] = writtenLinesOf(file);
  refuseNuls(file, first?.json ?? "");
  return first && { opening: first.json.slice(0, 2), line: first.line };
}

function* writtenLinesOf(file: string): Generator<{ json: string; line: number }> {
  let line = 0;
  for (const text of linesOf(file)) {
    const json = text.trim();
    line++;
    if (json !== "") yield { json, line };
  }
}

/** Each item is parsed alone, which gives it a line. */
function arrayRows(file: string, problems: Problem[]): Row[] {
  checkSize(file, LIMITS.tableMegabytes, AS_JSON_LINES);
  const source = readText(file);
  const fix = "Write the rows as one JSON array of objects.";
  let [line, counted] = [1, 0];
  const lineAt = (place: number): number => {
    for (; counted < place; counted++) if (source[counted] === "\n") line++;
    return line;
  };
  const starts = [source.indexOf("[") + 1];
  const rows: Row[] = [];
  try {
    const end = endOfJson(source, 0, (comma) => {
      checkRowCount(file, starts.push(comma + 1));
    });
    for (const [index, start] of starts.entries()) {
      const stop = (starts[index + 1] ?? end ?? source.length + 1) - 1;
      const json = source.slice(start, stop).trimStart();
      if (json === "") continue;
      const place = { file, line: lineAt(stop - json.length) };
      rows.push({ content: parseJson(json, "The row that starts here", fix), ...place });
    }
    if (end === undefined || source.slice(end).trim() !== "") {
      lineAt(end ?? source.length);
      throw new InputError({
        problem: end ? "Text follows the array's end." : "The array is cut short.",
        fix,
      });
    }
    return rows;
  } catch (error) {
    // The bounds of the items after a broken one cannot be trusted, so none is used.
    if (!(error instanceof InputError) || error.problems[0]?.file) throw error;
    problems.push(...error.problems.map((problem) => ({ file, line, ...problem })));
    return [];
  }
}
