import type { VNode } from "preact";
import { IS_HIGHER_BETTER, type MetricName } from "../../../evaluate/metric-names.ts";
import type { Estimate } from "../../../metrics/bootstrap.ts";
import type { Entry } from "../../data.ts";
import { Scroller, Tag } from "../common/controls.tsx";
import { count, outOf, say } from "../common/words.ts";
import { METRICS } from "./meanings.ts";

export function figure(value: number, isSigned = false, digits = 2): string {
  return `${value < 0 ? "−" : isSigned ? "+" : ""}${Math.abs(value).toFixed(digits)}`;
}

export function Figure({ estimate, isSigned }: { estimate?: Estimate; isSigned?: boolean }): VNode {
  if (estimate === undefined) return <span class="soft">–</span>;
  const [low, high] = estimate.interval.map((end) => figure(end, isSigned));
  return (
    <span class="figure">
      <b>{figure(estimate.value, isSigned, 3)}</b>{" "}
      <small>{say(`${low} to ${high}`, `${low} 至 ${high}`)}</small>
    </span>
  );
}

/** The interval on a line from 0 to 1. */
function Range({ value, interval: [low, high] }: Estimate): VNode {
  const at = (share: number): string => `${100 * Math.max(0, share)}%`;
  return (
    <span class="range" aria-hidden="true">
      <span style={{ left: at(low), width: at(high - Math.max(0, low)) }} />
      <i style={{ left: at(value) }} />
    </span>
  );
}

const LESSER: readonly MetricName[] = ["pccOt", "pcsLnds", "outcomeScore", "successRate"];

/** A column for each model, and a row for each main metric, or for each of the rest. */
export function ScoreTable({
  entries,
  isRest = false,
}: {
  entries: readonly Entry[];
  isRest?: boolean;
}): VNode {
  const names = (Object.keys(METRICS) as MetricName[]).filter(
    (name) => LESSER.includes(name) === isRest && entries.some(({ metrics }) => metrics[name]),
  );
  return (
    <Scroller label={say("Scores", "得分")}>
      <table class="scores" style={{ "--models": entries.length }}>
        <thead>
          <tr>
            <td class="corner" />
            {entries.map((entry) => (
              <ModelHeading key={entry.label} {...entry} />
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name) => (
            <tr key={name}>
              <th scope="row">
                {METRICS[name][0]}{" "}
                <small>
                  {name} ·{" "}
                  {IS_HIGHER_BETTER[name]
                    ? say("higher is better", "越高越好")
                    : say("lower is better", "越低越好")}
                </small>
                <div class="soft">{METRICS[name][1]}</div>
              </th>
              {entries.map((entry) => (
                <ScoreCell key={entry.label} name={name} entry={entry} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function ModelHeading({ label, scored, cases, errors, pending }: Entry): VNode {
  return (
    <th scope="col">
      <div class="model">{label}</div>
      <small>{say(`${outOf(scored, cases)} cases scored`, `已评分 ${outOf(scored, cases)} 例`)}</small>{" "}
      {errors > 0 && <Tag tone="bad">{say(`${count(errors)} failed`, `${count(errors)} 例出错`)}</Tag>}
      {pending > 0 && <Tag tone="warn">{say(`${count(pending)} pending`, `${count(pending)} 例未完成`)}</Tag>}
    </th>
  );
}

function ScoreCell({ name, entry }: { name: MetricName; entry: Entry }): VNode {
  const estimate = entry.metrics[name];
  const published = Object.entries(entry.published ?? {}).find(([one]) => one === name)?.[1];
  const commonest = name === "accuracy" ? entry.commonestAnswer : undefined;
  return (
    <td>
      <Figure estimate={published ?? estimate} /> {published && <small>/ {published.outOf}</small>}
      {estimate && <Range {...estimate} />}
      {commonest && (
        <small>
          {say("commonest answer:", "最常见答案：")} {figure(commonest.accuracy)}
        </small>
      )}
    </td>
  );
}
