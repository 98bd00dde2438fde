import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf } from "../support/errors.ts";
import type { Rows } from "./rows.ts";

/** A Parquet file has no lines, so a row's number stands for one. */
export async function readParquet(file: string): Promise<Rows> {
  const found: Rows = { rows: [], problems: [], isTable: true };
  const records = await parquetReadObjects({ file: await asyncBufferFromFile(file), compressors }).catch(
    (error) => {
      const problem = `This cannot be read as Parquet (${messageOf(error)}).`;
      found.problems.push({ file, problem, fix: "Export it again, or save it as JSON Lines." });
      return [];
    },
  );
  for (const [index, record] of records.entries()) {
    const content = JSON.parse(JSON.stringify(record, withoutBigints));
    found.rows.push({ content, file, line: () => index + 1 });
  }
  return found;
}

/** An integer that a number would round, such as a long id, becomes text. */
function withoutBigints(_key: string, value: unknown): unknown {
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
