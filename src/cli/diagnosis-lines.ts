import { type Diagnosis, SLICE_METRICS, type Slice } from "../evaluate/diagnosis.ts";
import type { ModelResult } from "../evaluate/evaluation.ts";
import { estimateText, metricLabel } from "./metric-text.ts";
import { table } from "./output.ts";

/** `--json` has them all. */
const MOST_SLICES = 8;
const MOST_NODES = 5;

export function diagnosisSections({ model, diagnosis }: ModelResult): string[][] {
  const { deviations, byGuideline, byLanguage, byPathwayLength, byThreshold, byTag, failingNodes } =
    diagnosis;
  const slices = [
    ...sliceRows(byGuideline, (name) => name),
    ...sliceRows(byLanguage, (name) => `language ${name}`),
    ...sliceRows(byPathwayLength, (name) => `pathway length ${name}`),
    ...sliceRows(byThreshold, (name) => `${name} cases`),
    ...sliceRows(byTag, (name) => `tagged ${name}`, 1),
  ];
  const nodes = failingNodes
    .slice(0, MOST_NODES)
    .map(({ failed, reached, step, source, node }) => [
      `  ${failed} of ${reached}`,
      step,
      [source, node].filter(Boolean).join(" "),
    ]);
  const perCase = Object.entries(deviations ?? {}).map(([kind, count]) => `${kind} ${count.toFixed(2)}`);
  return [
    slices.length > 0 ? table([[model, "cases", ...SLICE_METRICS.map(metricLabel)], ...slices]) : [],
    [
      ...(perCase.length > 0 ? [`${model}, deviations in a case: ${perCase.join(", ")}.`] : []),
      ...dialogueLines(diagnosis),
      ...(nodes.length > 0 ? ["Where it first left the pathway most often:", ...table(nodes)] : []),
    ],
  ];
}

/** One slice of a partition says no more than the whole. Of many, the least accurate are shown. */
function sliceRows(slices: readonly Slice[], labelOf: (name: string) => string, fewest = 2): string[][] {
  if (slices.length < fewest) return [];
  const accuracyOf = ({ metrics }: Slice): number => metrics.accuracy?.value ?? 0;
  const worst = slices.toSorted((a, b) => accuracyOf(a) - accuracyOf(b)).slice(0, MOST_SLICES);
  const rows = slices
    .filter((slice) => worst.includes(slice))
    .map(({ name, cases, metrics }) => [
      `  ${labelOf(name)}`,
      `${cases}`,
      ...SLICE_METRICS.map((metric) => estimateText(metrics[metric])),
    ]);
  return slices.length > worst.length
    ? [...rows, [`  …and ${slices.length - worst.length} no less accurate`]]
    : rows;
}

function dialogueLines({ dialogues }: Diagnosis): string[] {
  if (dialogues === undefined) return [];
  const broken = (side: "doctor" | "patient"): string =>
    Object.entries(dialogues[side])
      .flatMap(([breach, count]) => (count > 0 ? `${breach} ${count}` : []))
      .join(", ") || "none";
  return [
    `Turns in a dialogue: ${dialogues.turns.toFixed(1)}. Broken by the doctor: ${broken("doctor")}. By the patient: ${broken("patient")}.`,
  ];
}
