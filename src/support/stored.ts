import { z } from "zod";
import { InputError, type Problem } from "./errors.ts";
import { readJson } from "./files.ts";
import { parseOrThrow } from "./schema.ts";

/** The version of every stored format: trees, benchmarks, runs, adapters and checkpoints. */
export const FORMAT = 1;

/** Reads one of our own JSON records, which all carry `format`. */
export function readRecord<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const record = readJson(file);
  const { format } = parseOrThrow(z.object({ format: z.int() }), record, file);
  refuseNewer(file, format);
  return parseOrThrow(schema, record, file);
}

/** It comes before any other check, since a newer file's new fields would look like mistakes. */
export function newerFormatProblem(format: unknown): Problem | undefined {
  if (typeof format !== "number" || format <= FORMAT) return undefined;
  return {
    problem: `This has format ${format}, and this guidepath reads format ${FORMAT}.`,
    fix: "Upgrade guidepath.",
  };
}

export function refuseNewer(file: string, format: unknown): void {
  const problem = newerFormatProblem(format);
  if (problem) throw new InputError({ file, ...problem });
}
