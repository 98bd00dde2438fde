import { InputError, messageOf, type Problem } from "../support/errors.ts";
import { extensionOf, readText } from "../support/files.ts";
import { parseYaml } from "../support/yaml-file.ts";

export interface Row {
  content: unknown;
  /** Finding a line in a JSON array is slow, so it is done only for a row with a problem. */
  line(): number;
}

/** The records of a case file, whatever they hold. */
export async function readRows(file: string): Promise<{ rows: Row[]; problems: Problem[] }> {
  if (![".jsonl", ".ndjson", ".json"].includes(extensionOf(file))) {
    throw new InputError({
      file,
      problem: "This is not a case file.",
      fix: "Name a .jsonl or .json file of cases, or a benchmark's folder. `guidepath cases` makes one from a tree.",
    });
  }
  const source = readText(file);
  return source.trimStart().startsWith("[") ? readArray(file, source) : readLines(file, source);
}

function readLines(file: string, source: string): { rows: Row[]; problems: Problem[] } {
  const rows: Row[] = [];
  const problems: Problem[] = [];
  for (const [index, json] of source.split("\n").entries()) {
    if (json.trim() === "") continue;
    try {
      rows.push({ content: JSON.parse(json), line: () => index + 1 });
    } catch (error) {
      const problem = `This line is not valid JSON (${messageOf(error)}).`;
      problems.push({
        file,
        line: index + 1,
        problem,
        fix: "Write each case as one JSON object on one line.",
      });
    }
  }
  return { rows, problems };
}

function readArray(file: string, source: string): { rows: Row[]; problems: Problem[] } {
  let located: ReturnType<typeof parseYaml> | undefined;
  const lineOf = (index: number): number => {
    located ??= parseYaml(file, source);
    return located.lineOf([index]);
  };
  try {
    const records: unknown[] = JSON.parse(source);
    return { rows: records.map((content, index) => ({ content, line: () => lineOf(index) })), problems: [] };
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line =
      position === undefined
        ? parseYaml(file, source).problems[0]?.line
        : source.slice(0, Number(position)).split("\n").length;
    const problem = `This is not valid JSON (${messageOf(error).replace(/\s+/g, " ")}).`;
    return {
      rows: [],
      problems: [{ file, line, problem, fix: "Write the cases as one JSON array of objects." }],
    };
  }
}
