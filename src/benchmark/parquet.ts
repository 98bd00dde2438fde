import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { sum } from "../support/collections.ts";
import { InputError, messageOf } from "../support/errors.ts";
import { checkSize, LIMITS, MEGABYTE, overLimit } from "../support/limits.ts";
import type { Rows } from "./row.ts";
import { AS_JSON_LINES, checkRowCount } from "./row-limits.ts";

/** A Parquet file has no lines, so a row's number stands for one. */
export async function readParquet(file: string): Promise<Rows> {
  checkSize(file, LIMITS.tableMegabytes, AS_JSON_LINES);
  const found: Rows = { rows: [], problems: [], isTable: true };
  const records = await recordsOf(file).catch((error) => {
    if (error instanceof InputError) throw error;
    const problem = `This cannot be read as Parquet (${messageOf(error)}).`;
    found.problems.push({ file, problem, fix: "Export it again, or save it as JSON Lines." });
    return [];
  });
  // A dictionary holds a repeated text once, so the footer's sizes can be far too small.
  let size = 0;
  for (const [index, record] of records.entries()) {
    const json = JSON.stringify(record, withoutBigints);
    size += json.length;
    checkUnpacked(file, size);
    found.rows.push({ content: JSON.parse(json), file, line: index + 1 });
  }
  return found;
}

async function recordsOf(file: string): Promise<object[]> {
  const bytes = await asyncBufferFromFile(file);
  const metadata = await parquetMetadataAsync(bytes);
  checkRowCount(file, Number(metadata.num_rows));
  const columns = metadata.row_groups.flatMap((group) => group.columns);
  checkUnpacked(file, sum(columns.map(({ meta_data }) => Number(meta_data?.total_uncompressed_size ?? 0))));
  return parquetReadObjects({ file: bytes, metadata, compressors });
}

function checkUnpacked(file: string, bytes: number): void {
  if (bytes <= LIMITS.tableMegabytes * MEGABYTE) return;
  const fact = `It unpacks to at least ${Math.ceil(bytes / MEGABYTE)} MB`;
  throw overLimit(file, fact, `${LIMITS.tableMegabytes} MB`, AS_JSON_LINES);
}

/** An integer that a number would round, such as a long id, becomes text. */
function withoutBigints(_key: string, value: unknown): unknown {
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
