import { isDeepStrictEqual } from "node:util";
import type { Case } from "../benchmark/case.ts";
import { estimateMeans } from "../metrics/bootstrap.ts";
import type { Deviations } from "../metrics/matching.ts";
import { getOrSet, groupBy, mean, unique } from "../support/collections.ts";
import { type Breach, DOCTOR_BREACHES, PATIENT_BREACHES } from "./dialogue/turn.ts";
import type { Marks } from "./marks.ts";
import type { Measured } from "./measures.ts";
import type { Metrics, Summary } from "./summary.ts";

/** The results on a part of the cases. */
export interface Slice {
  name: string;
  cases: number;
  metrics: Metrics;
}

interface FailingNode {
  /** The tree, or the guideline of a case that names no tree. */
  source?: string;
  node?: string;
  /** The step's question, where the cases have one. */
  step: string;
  /** Flows that were still on their pathway here, and those of them that left it here. */
  reached: number;
  failed: number;
}

export interface Diagnosis {
  /** For each case with a pathway, on average. */
  deviations?: Deviations;
  byGuideline: Slice[];
  byLanguage: Slice[];
  byPathwayLength: Slice[];
  /** Cases on or just beside a threshold, and the rest. */
  byThreshold: Slice[];
  /** By the other tags. A case is in the slice of each that it has. */
  byTag: Slice[];
  failingNodes: FailingNode[];
  /** In dialogues: the doctor's messages on average, and how many turns broke each rule. */
  dialogues?: { turns: number; doctor: BreachCounts; patient: BreachCounts };
}

type BreachCounts = Partial<Record<Breach, number>>;

export const SLICE_METRICS = ["accuracy", "pccDtw", "faithful"] as const;
const MOST_FAILING_NODES = 20;

/** Where a model goes wrong. */
export function diagnose(rows: readonly Measured[], whole: Summary): Diagnosis {
  function by(nameOf: (clinicalCase: Case) => string | undefined): Slice[] {
    const slices = [...groupBy(rows, ({ clinicalCase }) => nameOf(clinicalCase))].flatMap(([name, part]) => {
      if (name === undefined) return [];
      const metrics =
        part.length === rows.length
          ? Object.fromEntries(SLICE_METRICS.map((metric) => [metric, whole.metrics[metric]]))
          : estimateMeans(part, SLICE_METRICS);
      return { name, cases: part.length, metrics };
    });
    return slices.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  }
  const isOnThreshold = ({ tags }: Case): boolean => tags?.includes("threshold") ?? false;
  const hasThresholds = rows.some(({ clinicalCase }) => isOnThreshold(clinicalCase));
  const tags = unique(rows.flatMap(({ clinicalCase }) => clinicalCase.tags ?? []))
    .filter((tag) => tag !== "threshold")
    .sort();
  return {
    deviations: meanDeviations(rows.flatMap(({ marks }) => marks.pathway?.deviations ?? [])),
    byGuideline: by(({ guideline, tree }) => guideline ?? tree),
    byLanguage: by(({ language }) => language),
    byPathwayLength: by(({ pathway, questions }) => (pathway ?? questions)?.length.toString()),
    byThreshold: hasThresholds ? by((one) => (isOnThreshold(one) ? "threshold" : "other")) : [],
    byTag: tags.flatMap((tag) => by((one) => (one.tags?.includes(tag) ? tag : undefined))),
    failingNodes: failingNodes(rows),
    dialogues: dialogueCounts(rows.flatMap(({ marks }) => marks.dialogue ?? [])),
  };
}

function meanDeviations(all: readonly Deviations[]): Deviations | undefined {
  if (all.length === 0) return undefined;
  const of = (kind: keyof Deviations): number => mean(all.map((one) => one[kind]));
  return {
    omission: of("omission"),
    skipping: of("skipping"),
    reversal: of("reversal"),
    redundancy: of("redundancy"),
  };
}

/** Only a flow's first departure counts: what follows a wrong turn is no fault of the later nodes. A reply
 *  with no steps took no turn at all. */
function failingNodes(rows: readonly Measured[]): FailingNode[] {
  const nodes = new Map<string, FailingNode>();
  for (const { clinicalCase, marks } of rows) {
    if (!marks.pathway?.hasSteps) continue;
    const { reference, departure } = marks.pathway;
    const { tree, guideline, questions = [] } = clinicalCase;
    const isOwn = isOwnPathway(clinicalCase, reference);
    for (const [index, text] of reference.slice(0, (departure ?? reference.length) + 1).entries()) {
      const [source, node] = [tree ?? guideline, isOwn ? clinicalCase.nodes?.[index] : undefined];
      const step = (isOwn && questions[index]) || text;
      const key = JSON.stringify([source, node ?? step]);
      const tally = getOrSet(nodes, key, () => ({ source, node, step, reached: 0, failed: 0 }));
      tally.reached++;
      if (index === departure) tally.failed++;
    }
  }
  return [...nodes.values()]
    .filter(({ failed }) => failed > 0)
    .sort((a, b) => b.failed - a.failed || a.reached - b.reached)
    .slice(0, MOST_FAILING_NODES);
}

/** A case's nodes and questions are those of its own pathway, and not of an alternative. */
export function isOwnPathway({ pathway = [], questions = [] }: Case, reference: readonly string[]): boolean {
  return [pathway, questions].some(
    (own) => own.length > 0 && isDeepStrictEqual(own, reference.slice(0, own.length)),
  );
}

function dialogueCounts(dialogues: readonly NonNullable<Marks["dialogue"]>[]): Diagnosis["dialogues"] {
  if (dialogues.length === 0) return undefined;
  const broken = dialogues.flatMap((dialogue) => dialogue.broken);
  const counts = (breaches: readonly Breach[]): BreachCounts =>
    Object.fromEntries(breaches.map((breach) => [breach, broken.filter((one) => one === breach).length]));
  return {
    turns: mean(dialogues.map(({ doctorTurns }) => doctorTurns)),
    doctor: counts(DOCTOR_BREACHES),
    patient: counts(PATIENT_BREACHES),
  };
}
