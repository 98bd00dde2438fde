import { InputError } from "../support/errors.ts";
import { holds } from "../tree/verdict.ts";
import { METRIC_NAMES, type MetricName } from "./metric-names.ts";
import type { Metrics } from "./summary.ts";

const GATE =
  /^(?<name>[a-z]+)(?:\.(?<end>low|high))?\s*(?<op>[<>]=?)\s*(?<number>\d*\.?\d+)\s*(?<percent>%)?$/i;

export interface Gate {
  text: string;
  metric: MetricName;
  /** An end of the interval, in place of the mean. */
  end?: 0 | 1;
  op: "<" | "<=" | ">" | ">=";
  bound: number;
}

export interface GateResult {
  gate: string;
  model: string;
  passed: boolean;
  /** Absent if the metric does not apply, or some case has no score. Such a gate never passes. */
  value?: number;
}

export function parseGate(text: string): Gate {
  const refuse = (problem: string, fix: string): InputError =>
    new InputError({ problem: `--require "${text}" ${problem}.`, fix });
  const { name, end, op, number, percent } =
    GATE.exec(text.replace("≥", ">=").replace("≤", "<="))?.groups ?? {};
  if (name === undefined) {
    throw refuse(
      "is not a gate",
      "Write it as 'accuracy>=0.9' or 'pccDtw.high<0.2', in quotes, which keep > from the shell.",
    );
  }
  const metric = METRIC_NAMES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (metric === undefined) throw refuse("names no metric", `Use one of: ${METRIC_NAMES.join(", ")}.`);
  const bound = Number(percent ? `${number}e-2` : number);
  if (bound > 1) throw refuse("has a bound above 1", "Metrics run from 0 to 1: write 0.9, or 90%.");
  return {
    text,
    metric,
    end: end === undefined ? undefined : /low/i.test(end) ? 0 : 1,
    op: op as Gate["op"],
    bound,
  };
}

export function checkGate(
  { text, metric, end, op, bound }: Gate,
  { model, metrics, cases, scored }: { model: string; metrics: Metrics; cases: number; scored: number },
): GateResult {
  const estimate = scored === cases ? metrics[metric] : undefined;
  const value = end === undefined ? estimate?.value : estimate?.interval[end];
  // A mean can fall a rounding error to either side of the bound that it equals.
  const passed =
    value !== undefined && holds({ variable: metric, op, values: [bound] }, Number(value.toFixed(12)));
  return { gate: text, model, passed, value };
}
