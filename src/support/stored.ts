import { z } from "zod";
import { InputError } from "./errors.ts";
import { readJson } from "./files.ts";
import { parseOrThrow } from "./schema.ts";

/** The version of every stored format: trees, benchmarks, runs, adapters and checkpoints. */
export const FORMAT = 1;

/** Reads one of our own JSON records, which all carry `format`. */
export function readRecord<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const record = readJson(file);
  const { format } = parseOrThrow(z.object({ format: z.int() }), record, file);
  if (format > FORMAT) {
    throw new InputError({
      file,
      problem: `This has format ${format}, and this guidepath reads format ${FORMAT}.`,
      fix: "Upgrade guidepath.",
    });
  }
  return parseOrThrow(schema, record, file);
}
