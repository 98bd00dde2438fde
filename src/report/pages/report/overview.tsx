import type { VNode } from "preact";
import { IS_HIGHER_BETTER, type MetricName } from "../../../evaluate/metric-names.ts";
import type { Difference } from "../../../evaluate/summary.ts";
import type { Estimate } from "../../../metrics/bootstrap.ts";
import { groupBy } from "../../../support/collections.ts";
import type { Entry, ShownRun } from "../../data.ts";
import { Scroller, Tag } from "../common/controls.tsx";
import { count, say } from "../common/words.ts";
import { METRICS } from "./meanings.ts";
import { Figure, ScoreTable } from "./scores.tsx";
import type { ViewProps } from "./view.ts";

const COMPARED = [
  "accuracy",
  "faithful",
  "pccDtw",
  "unsafe",
  "weightedAccuracy",
  "judgedScore",
  "criteriaScore",
] as const;

export function Overview({ data: { entries, differences, runs, version } }: ViewProps): VNode {
  const paired = differences.filter(({ cases }) => cases > 0);
  return (
    <>
      {runs.map((run) => (
        <Alerts key={run.name} {...run} />
      ))}
      <Conditions entries={entries} />
      <ScoreTable entries={entries} />
      {paired.length > 0 && <Differences differences={paired} />}
      <Calls runs={runs} />
      {entries.some(({ metrics }) => metrics.outcomeScore) && (
        <>
          <h2>{say("More scores", "更多得分")}</h2>
          <ScoreTable entries={entries} isRest />
        </>
      )}
      <p class="soft">guidepath {version}</p>
    </>
  );
}

function Alerts({ name, isComplete, gates, unfit: { rejected, stale } }: ShownRun): VNode {
  return (
    <>
      {!isComplete && (
        <p>
          <Tag tone="warn">{say("Incomplete", "未完成")}</Tag>
          {say(
            `No score of ${name} counts a failed or pending case.`,
            `${name} 的得分不含出错或未完成的病例。`,
          )}
        </p>
      )}
      {rejected + stale > 0 && (
        <p>
          <Tag tone="warn">{say("Left out", "已排除")}</Tag>
          {say(
            `${rejected} cases of the benchmark were rejected in review, and ${stale} were stale.`,
            `基准中有 ${rejected} 例被审核驳回，${stale} 例已过时。`,
          )}
        </p>
      )}
      {gates.map(({ gate, model, passed }) => (
        <p key={gate + model}>
          <Tag tone={passed ? "good" : "bad"}>{passed ? say("Passed", "通过") : say("Failed", "未通过")}</Tag>
          {gate} <small>{model}</small>
        </p>
      ))}
    </>
  );
}

function conditionsOf({
  judge,
  setting,
  guideline,
  options,
  patient,
  split,
  protocol,
  resampled,
}: Entry): string {
  const shown = {
    full: say("the whole guideline", "完整指南"),
    cited: say("the guideline's cited sentences", "指南中被引用的句子"),
    none: say("no guideline", "不含指南"),
  };
  const units = {
    guideline: say("guidelines", "指南"),
    pathway: say("pathways", "路径"),
    cluster: say("clusters of cases", "病例组"),
    case: say("cases", "病例"),
  };
  return [
    say(`Judge: ${judge}`, `评判器：${judge}`),
    setting === "single"
      ? say("single turn", "单轮")
      : say(`dialogue, patient: ${patient}`, `对话，患者：${patient}`),
    say(`${shown[guideline]} in the prompt`, `提示：${shown[guideline]}`),
    options === "hide" && say("options hidden", "不显示选项"),
    protocol,
    say(`split: ${split}`, `数据划分：${split}`),
    say(`95% intervals, by resampling ${units[resampled]}`, `95% 区间，按${units[resampled]}重抽样`),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Conditions({ entries }: { entries: readonly Entry[] }): VNode {
  const alike = [...groupBy(entries, conditionsOf)];
  const judges = groupBy(entries, ({ judge }) => judge).size;
  return (
    <>
      {alike.map(([conditions, some]) => (
        <p key={conditions} class="soft">
          {alike.length > 1 && <b>{some.map(({ label }) => label).join(", ")}: </b>}
          {conditions}
        </p>
      ))}
      {judges > 1 && (
        <Tag tone="warn">
          {say("Scores from different judges are not comparable", "不同评判器的得分不可比较")}
        </Tag>
      )}
    </>
  );
}

function Differences({ differences }: { differences: readonly Difference[] }): VNode {
  const title = say("Paired differences", "配对差值");
  const names = COMPARED.filter((name) => differences.some(({ metrics }) => metrics[name]));
  return (
    <>
      <h2>{title}</h2>
      <Scroller label={title}>
        <table>
          <thead>
            <tr>
              <th>{say("On the cases that both answered", "基于双方都已作答的病例")}</th>
              {names.map((name) => (
                <th key={name}>{METRICS[name][0]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {differences.map(({ model, baseline, cases, metrics }) => (
              <tr key={`${model} ${baseline}`}>
                <th scope="row">
                  <div class="model">{model}</div>
                  <small>
                    {say(
                      `less ${baseline}, on ${count(cases)} cases`,
                      `减去 ${baseline}，共 ${count(cases)} 例`,
                    )}
                  </small>
                </th>
                {names.map((name) => (
                  <td key={name}>
                    <Figure estimate={metrics[name]} isSigned />
                    <div>{metrics[name] && <Direction name={name} estimate={metrics[name]} />}</div>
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

function Direction({ name, estimate }: { name: MetricName; estimate: Estimate }): VNode {
  const [low, high] = estimate.interval;
  if (low <= 0 && high >= 0) return <Tag>{say("could be chance", "可能是偶然")}</Tag>;
  const isBetter = low > 0 === IS_HIGHER_BETTER[name];
  return isBetter ? (
    <Tag tone="good">{say("better", "更好")}</Tag>
  ) : (
    <Tag tone="bad">{say("worse", "更差")}</Tag>
  );
}

function Calls({ runs }: { runs: readonly ShownRun[] }): VNode {
  const title = say("Calls and cost", "调用与费用");
  const headings = [
    say("By all the commands that ran to their end", "所有正常结束的命令合计"),
    say("Calls", "调用"),
    say("Failures", "失败"),
    say("Input tokens", "输入词元"),
    say("Output tokens", "输出词元"),
    say("Cost", "费用"),
  ];
  const rows = runs.flatMap(({ name, spent }) => spent.map((one) => ({ ...one, run: name })));
  return (
    <>
      <h2>{title}</h2>
      <Scroller label={title}>
        <table>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ run, role, model, calls, failures, inputTokens, outputTokens, cost }) => (
              <tr key={`${run} ${role} ${model}`}>
                <td>
                  {model} <small>{runs.length > 1 ? `${role} · ${run}` : role}</small>
                </td>
                <td>{count(calls)}</td>
                <td>{count(failures)}</td>
                <td>{count(inputTokens)}</td>
                <td>{count(outputTokens)}</td>
                <td>
                  {cost?.toFixed(cost < 1 ? 4 : 2) ?? <small>{say("no price given", "未提供价格")}</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}
