import type { VNode } from "preact";
import type { PathwayScore } from "../../../score/pathway.ts";
import type { Score } from "../../../score/score-reply.ts";
import { Scroller, Tag } from "../common/controls.tsx";
import { say } from "../common/words.ts";
import { DEVIATIONS, METRICS } from "./meanings.ts";
import { figure } from "./scores.tsx";

/** The two lists of steps, with a line for each match. Rows are equally tall, so lines need no measuring. */
export function Alignment({ steps, pathway }: Score): VNode {
  const { reference = [], matches = [] } = pathway ?? {};
  const rows = Math.max(1, reference.length, steps.length);
  const grid = { gridTemplateRows: `repeat(${rows}, 1fr)` };
  return (
    <div class="sides">
      <h3>{say("The guideline", "指南")}</h3>
      <span />
      <h3>{say("The model", "模型")}</h3>
      <ol class="steps" style={grid}>
        {reference.map((step, index) => (
          <li key={index} class={steps.length > 0 && index === pathway?.departure ? "departure" : undefined}>
            <span class="number">{index + 1}</span>
            <span>
              {step} {pathway && steps.length > 0 && <Fate pathway={pathway} index={index} />}
            </span>
          </li>
        ))}
      </ol>
      <div class="matches">
        <svg viewBox={`0 0 1 ${rows}`} preserveAspectRatio="none" aria-hidden="true">
          {matches.map(
            (match, index) =>
              match !== null && (
                <path
                  key={index}
                  d={`M0 ${index + 0.5}C.5 ${index + 0.5} .5 ${match + 0.5} 1 ${match + 0.5}`}
                />
              ),
          )}
        </svg>
      </div>
      <ol class="steps" style={grid}>
        {steps.length === 0 && <li class="soft">{say("No steps", "没有步骤")}</li>}
        {steps.map((step, index) => (
          <li key={index}>
            <span class="number">{index + 1}</span>
            <span>
              {step} {pathway && !matches.includes(index) && <Tag tone="warn">{DEVIATIONS.redundancy}</Tag>}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** What became of one reference step. */
function Fate({ pathway: { matches, departure }, index }: { pathway: PathwayScore; index: number }): VNode {
  const match = matches[index] ?? null;
  const later = matches.slice(index + 1).filter((other) => other !== null);
  return (
    <>
      {match === null && (
        <Tag tone="bad">{later.length > 0 ? DEVIATIONS.skipping : say("missing", "遗漏")}</Tag>
      )}
      {match !== null && (
        <span class="unseen">{say(`matches step ${match + 1}`, `对应第 ${match + 1} 步`)}</span>
      )}
      {match !== null && later.some((other) => other < match) && <Tag tone="bad">{DEVIATIONS.reversal}</Tag>}
      {index === departure && <Tag>{say("left the pathway here", "在此偏离路径")}</Tag>}
    </>
  );
}

export function ScoreMatrix({ reference, scores, matches, pccDtw, pcsLnds }: PathwayScore): VNode {
  const title = say("The judge's scores", "评判器的评分");
  return (
    <>
      <h3>
        {title}{" "}
        <small>
          {METRICS.pccDtw[0]} {figure(pccDtw)} · {METRICS.pcsLnds[0]} {figure(pcsLnds)}
        </small>
      </h3>
      <Scroller label={title}>
        <table class="matrix">
          <thead>
            <tr>
              <th>{say("The model's step; a box marks a match", "模型的步骤；方框表示匹配")}</th>
              {scores[0]?.map((_, column) => (
                <th key={column} scope="col">
                  {column + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {scores.map((row, index) => (
              <tr key={index}>
                <th scope="row">
                  {index + 1}. {reference[index]}
                </th>
                {row.map((score, column) => (
                  <td
                    key={column}
                    class={matches[index] === column ? "match" : undefined}
                    style={{ "--share": Math.max(0, score) }}
                  >
                    {figure(score)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}
