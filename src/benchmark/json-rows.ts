import { messageOf, type Problem } from "../support/errors.ts";
import { linesOf, readText } from "../support/files.ts";
import { parseYaml } from "../support/yaml-file.ts";
import type { Row, Rows } from "./rows.ts";

/** JSON Lines, or one JSON array. */
export function readJsonRows(file: string): Rows {
  const problems: Problem[] = [];
  return { rows: [...jsonRows(file, problems)], problems };
}

/** The same one row at a time, so that a large file is never in memory whole. */
export function* jsonRows(file: string, problems: Problem[]): Generator<Row> {
  let [count, isFirst] = [0, true];
  for (const text of linesOf(file)) {
    const [json, line] = [text.trim(), ++count];
    if (json === "") continue;
    if (isFirst && json.startsWith("[")) return yield* arrayRows(file, readText(file), problems);
    // Every line of an indented object would be reported for that one fault.
    if (isFirst && json === "{") {
      const problem = "This holds a JSON object that is spread over several lines.";
      problems.push({ file, line, problem, fix: "Write each case on one line, or all as one JSON array." });
      return;
    }
    isFirst = false;
    try {
      yield { content: JSON.parse(json), file, line: () => line };
    } catch (error) {
      const problem = `This line is not valid JSON (${messageOf(error)}).`;
      problems.push({ file, line, problem, fix: "Write each case as one JSON object on one line." });
    }
  }
}

function arrayRows(file: string, source: string, problems: Problem[]): Row[] {
  let located: ReturnType<typeof parseYaml> | undefined;
  const lineOf = (index: number): number => {
    located ??= parseYaml(file, source);
    return located.lineOf([index]);
  };
  try {
    const records: unknown[] = JSON.parse(source);
    return records.map((content, index) => ({ content, file, line: () => lineOf(index) }));
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line =
      position === undefined
        ? parseYaml(file, source).problems[0]?.line
        : source.slice(0, Number(position)).split("\n").length;
    const problem = `This is not valid JSON (${messageOf(error).replace(/\s+/g, " ")}).`;
    problems.push({ file, line, problem, fix: "Write the cases as one JSON array of objects." });
    return [];
  }
}
