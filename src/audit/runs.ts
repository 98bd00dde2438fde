import { z } from "zod";
import { readJsonRows } from "../benchmark/json-rows.ts";
import { mapRows } from "../benchmark/rows.ts";
import { type Correlation, concordance, correlation } from "../metrics/correlation.ts";
import { RESULTS_FILE, readManifest } from "../run/run-folder.ts";
import { InputError, present } from "../support/errors.ts";
import { hashOf } from "../support/hash.ts";
import { fileIn } from "../support/inside.ts";
import { parseOrThrow } from "../support/schema.ts";
import { closeness, PATHWAY_METRICS } from "./closeness.ts";

const MEASURES = [...PATHWAY_METRICS, "outcomeScore"] as const;
type Measure = (typeof MEASURES)[number];

const judgingSchema = z.object({ judge: z.string(), judgeRuns: z.int(), gamma: z.number().optional() });
const resultSchema = z.object({
  model: z.string(),
  case: z.string(),
  reply: z.unknown().optional(),
  dialogue: z.unknown().optional(),
  score: z.object({
    steps: z.array(z.string()),
    outcomeScore: z.number(),
    pathway: z.object({ pccDtw: z.number(), pccOt: z.number(), pcsLnds: z.number() }).optional(),
  }),
});

/** How well several measurements of the same replies agree. */
export interface Concordance {
  replies: number;
  /** A pair has no figures if either of its measurements never varies. */
  pairs: (Partial<Correlation> & { between: [string, string] })[];
  /** Kendall's W across them all. */
  w?: number;
}

export interface RunsAudit {
  runs: ({ run: string; replies: number } & z.output<typeof judgingSchema>)[];
  /** For each metric, the runs against each other, on the replies that all of them scored. */
  acrossRuns: (Concordance & { metric: Measure })[];
  /** For each run, the pathway metrics against each other. */
  acrossMetrics: (Concordance & { run: string })[];
}

interface Run {
  run: string;
  judging: z.output<typeof judgingSchema>;
  /** By model, case and reply, so that only scores of the very same text are compared. */
  scores: Map<string, Partial<Record<Measure, number>>>;
}

export function auditRuns(folders: readonly string[]): RunsAudit {
  const runs = folders.map(readRun);
  const shared = sharedReplies(runs);
  const acrossRuns = (runs.length > 1 ? MEASURES : []).map((metric) => ({
    metric,
    ...concordanceOf(runs.map(({ run, scores }) => [run, shared.map((key) => scores.get(key)?.[metric])])),
  }));
  const acrossMetrics = runs.map(({ run, scores }) => ({
    run,
    ...concordanceOf(PATHWAY_METRICS.map((name) => [name, [...scores.values()].map((one) => one[name])])),
  }));
  return {
    runs: runs.map(({ run, judging, scores }) => ({ run, ...judging, replies: scores.size })),
    acrossRuns: acrossRuns.filter(({ replies }) => replies > 0),
    acrossMetrics,
  };
}

function readRun(run: string): Run {
  const manifest = readManifest(run);
  if (manifest?.command !== "eval") {
    const fix = "Name the folder that `guidepath eval` saved, or a file of labels.";
    throw new InputError({ file: run, problem: "This folder is not an evaluation's run.", fix });
  }
  if (!manifest.isFinished) {
    const fix = "Run its `guidepath eval` command again to finish it.";
    throw new InputError({ file: run, problem: "This run is not finished.", fix });
  }
  const file = fileIn(run, RESULTS_FILE);
  const { rows, problems } = readJsonRows(file);
  const scores = mapRows(rows, problems, ({ content }) => {
    const { score, ...result } = parseOrThrow(resultSchema, content, file);
    const { steps, outcomeScore, pathway } = score;
    const metrics = pathway ? PATHWAY_METRICS.map((name) => [name, closeness(pathway, name)]) : [];
    const key = hashOf([result.model, result.case, result.dialogue ?? result.reply ?? steps]);
    return [key, { outcomeScore, ...Object.fromEntries(metrics) }] as const;
  });
  if (problems.length > 0) throw new InputError(problems);
  return { run, judging: parseOrThrow(judgingSchema, manifest.settings, run), scores: new Map(scores) };
}

function sharedReplies([first, ...others]: readonly Run[]): string[] {
  let keys = [...present(first).scores.keys()];
  for (const { run, scores } of others) {
    keys = keys.filter((key) => scores.has(key));
    if (keys.length > 0) continue;
    throw new InputError({
      file: run,
      problem: "This run shares no reply with those before it, so its judge cannot be compared with theirs.",
      fix: "Copy the first run's folder, and repeat its command with the copy as --out and another --judge.",
    });
  }
  return keys;
}

/** Leaves out a reply that lacks any of the measurements. */
function concordanceOf(given: readonly (readonly [name: string, (number | undefined)[]])[]): Concordance {
  const isWhole = (index: number): boolean => given.every(([, values]) => values[index] !== undefined);
  const series = given.map(([name, values]) => ({
    name,
    values: values.filter((_, index): _ is number => isWhole(index)),
  }));
  return {
    replies: present(series[0]).values.length,
    pairs: series.flatMap((first, index) =>
      series.slice(index + 1).map((second) => ({
        between: [first.name, second.name] as [string, string],
        ...correlation(first.values, second.values),
      })),
    ),
    w: concordance(series.map(({ values }) => values)),
  };
}
