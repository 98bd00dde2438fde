import { InputError, messageOf, type Problem } from "../support/errors.ts";
import { extensionOf, readText } from "../support/files.ts";
import { parseYaml } from "../support/yaml-file.ts";

export interface Row {
  content: unknown;
  /** Finding a line in a JSON array is slow, so it is done only for a row with a problem. */
  line(): number;
}

export interface Rows {
  rows: Row[];
  problems: Problem[];
}

const readDelimited = async (file: string): Promise<Rows> =>
  (await import("./delimited.ts")).readDelimited(file);
const READERS: Readonly<Record<string, (file: string) => Rows | Promise<Rows>>> = {
  ".jsonl": readJsonRows,
  ".ndjson": readJsonRows,
  ".json": readJsonRows,
  ".csv": readDelimited,
  ".tsv": readDelimited,
  ".parquet": async (file) => (await import("./parquet.ts")).readParquet(file),
};
export const CASE_EXTENSIONS = Object.keys(READERS);

/** The records of a case file, whatever they hold. */
export async function readRows(file: string): Promise<Rows> {
  const read = READERS[extensionOf(file)];
  if (read) return read(file);
  throw new InputError({
    file,
    problem: "This is not a case file.",
    fix: `Name a benchmark's folder, or a file of cases (${CASE_EXTENSIONS.join(", ")}). \`guidepath cases\` makes one from a tree.`,
  });
}

function readJsonRows(file: string): Rows {
  const source = readText(file);
  if (source.trimStart().startsWith("[")) return readArray(file, source);
  // Every line of an indented object would be reported for that one fault.
  if (!/^\s*\{[ \t]*\n/.test(source)) return readLines(file, source);
  const problem = "This holds a JSON object that is spread over several lines.";
  return {
    rows: [],
    problems: [{ file, line: 1, problem, fix: "Write each case on one line, or all as one JSON array." }],
  };
}

function readLines(file: string, source: string): Rows {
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

function readArray(file: string, source: string): Rows {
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
