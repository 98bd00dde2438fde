import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { messageOf, type Problem } from "../support/errors.ts";
import { kindOf, readText } from "../support/files.ts";
import { parseYaml } from "../support/yaml-file.ts";
import type { Row, Rows } from "./rows.ts";

const OPENING_BYTES = 1024;

/** JSON Lines, or one JSON array. */
export function readJsonRows(file: string): Rows {
  const bytes = bytesOf(file);
  const opening = bytes.toString("utf8", 0, OPENING_BYTES).trimStart();
  if (opening.startsWith("[")) return readArray(file, readText(file));
  // Every line of an indented object would be reported for that one fault.
  if (!/^\{[ \t]*[\r\n]/.test(opening)) return readLines(file, bytes);
  const problem = "This holds a JSON object that is spread over several lines.";
  return {
    rows: [],
    problems: [{ file, line: 1, problem, fix: "Write each case on one line, or all as one JSON array." }],
  };
}

/** A large file is decoded line by line: as one string it would take thrice the memory, or pass V8's limit. */
function bytesOf(file: string): Buffer {
  const bytes = kindOf(file) === "file" ? readFileSync(file) : undefined;
  return bytes && isUtf8(bytes) && bytes.includes("\n") ? bytes : Buffer.from(readText(file));
}

function readLines(file: string, bytes: Buffer): Rows {
  const rows: Row[] = [];
  const problems: Problem[] = [];
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf("\n", start) + 1 || bytes.length;
    const json = bytes.toString("utf8", start, end).trim();
    start = end;
    if (json === "") continue;
    try {
      rows.push({ content: JSON.parse(json), file, line: () => line });
    } catch (error) {
      const problem = `This line is not valid JSON (${messageOf(error)}).`;
      problems.push({ file, line, problem, fix: "Write each case as one JSON object on one line." });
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
    const rows = records.map((content, index) => ({ content, file, line: () => lineOf(index) }));
    return { rows, problems: [] };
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
