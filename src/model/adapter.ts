import { join } from "node:path";
import { z } from "zod";
import { GUIDELINE_SETTINGS } from "../benchmark/guidelines.ts";
import { kindOf, writeJson } from "../support/files.ts";
import { FORMAT, readRecord } from "../support/stored.ts";

/** Where a training run keeps its final adapter. */
export const ADAPTER_FOLDER = "adapter";
const RECORD_FILE = "guidepath.json";

const recordSchema = z.object({
  base: z.object({ source: z.string(), revision: z.string().nullish() }),
  guideline: z.enum(GUIDELINE_SETTINGS),
  exposure: z.object({ pathways: z.array(z.string()), patients: z.array(z.string()) }),
});

/** How an adapter was trained. It is written last, so an adapter that has one is whole. */
export type AdapterRecord = z.output<typeof recordSchema>;

export function readAdapterRecord(folder: string): AdapterRecord | undefined {
  const file = join(folder, RECORD_FILE);
  return kindOf(file) ? readRecord(file, recordSchema) : undefined;
}

export function writeAdapterRecord(folder: string, record: AdapterRecord): void {
  writeJson(join(folder, RECORD_FILE), { format: FORMAT, ...record });
}
