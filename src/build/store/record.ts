import { z } from "zod";
import { caseSchema, SPLITS } from "../../benchmark/case.ts";
import { SPLIT_UNITS } from "../../benchmark/split.ts";
import { kindOf } from "../../support/files.ts";
import { FORMAT, readRecord } from "../../support/stored.ts";

/** Names become file names, and a benchmark may come from a stranger. */
const name = z.string().regex(/^[\p{L}\p{N}_-]+$/u);

function mapOf<Value extends z.ZodType>(
  key: z.ZodString,
  value: Value,
): z.ZodType<Map<string, z.output<Value>>> {
  return z
    .array(z.tuple([key, value]))
    .transform((entries) => new Map(entries as [string, z.output<Value>][]));
}

const guidelineSchema = z.object({
  /** The document, by its path from the benchmark, and its bytes when it was read. */
  source: z.string(),
  sourceHash: z.string(),
  warnings: z.array(z.string()),
  /** The Markdown by which its trees' pages were counted. */
  textHash: z.string().optional(),
  /** Sections that the model has read, and those that were halved because they were too long. */
  read: z.array(z.string()),
  halved: z.array(z.string()),
});

const originSchema = z.object({
  guideline: name,
  section: z.string(),
  /** As the model first gave it. It stays until it passes, or a person takes it out of `review/`. */
  draft: z.record(z.string(), z.unknown()).optional(),
  repairs: z.int().optional(),
  /** A person's file, as it was when a new edition put it in doubt. */
  outdated: z.string().optional(),
});

const storySchema = z.object({
  tree: z.string(),
  /** What it was verified against: see `answersKeyOf`. */
  pathway: z.string(),
  vignette: z.string(),
  facts: caseSchema.shape.facts,
  pair: z.string().optional(),
  /** The question at which twins part. */
  fork: z.string().optional(),
  isRewritten: z.boolean().optional(),
  dropped: z.object({ reason: z.string(), models: z.string() }).optional(),
  split: z.enum(SPLITS).optional(),
  /** Its row in the case file as we last wrote it, if it is there. */
  rowHash: z.string().optional(),
  /** A person deleted its row, or chose its side of the split. */
  isDeleted: z.boolean().optional(),
  isPinned: z.boolean().optional(),
});

const recordSchema = z.object({
  /** Each file as we last wrote it. One that differs is a person's. */
  files: mapOf(z.string(), z.string()),
  guidelines: mapOf(name, guidelineSchema),
  trees: mapOf(name, originSchema),
  stories: mapOf(z.string(), storySchema),
  /** How many ids each tree has given out. None is given twice. */
  serials: mapOf(z.string(), z.int()),
  /** The settings of the split, once a finished build has dealt it. */
  split: z.object({ splitBy: z.enum(SPLIT_UNITS), testShare: z.number(), seed: z.int() }).optional(),
});

/** What earlier builds made, from which the next one tells what has changed and who changed it. */
export type BuildRecord = z.output<typeof recordSchema>;
export type Origin = z.output<typeof originSchema>;
/** The part of a case that cost a model's work. The rest is drawn from its tree at every build. */
export type Story = z.output<typeof storySchema>;

export function readBuildRecord(file: string): BuildRecord {
  if (kindOf(file)) return readRecord(file, recordSchema);
  return recordSchema.parse({ files: [], guidelines: [], trees: [], stories: [], serials: [] });
}

export function recordText(record: BuildRecord): string {
  const listed = (_key: string, value: unknown): unknown => (value instanceof Map ? [...value] : value);
  return `${JSON.stringify({ format: FORMAT, ...record }, listed)}\n`;
}
