import type { VNode } from "preact";
import type { Deviations } from "../../../metrics/matching.ts";
import type { Score } from "../../../score/score-reply.ts";
import { unique } from "../../../support/collections.ts";
import type { ReportData, ShownCase, ShownResult } from "../../data.ts";
import { type Choices, Filter, matcherFor, Search, Tag } from "../common/controls.tsx";
import { linkTo, type Place } from "../common/place.ts";
import { say } from "../common/words.ts";
import { DEVIATIONS, FORMS, LANGUAGES, METRICS } from "./meanings.ts";
import type { ViewProps } from "./view.ts";

export interface Row {
  index: number;
  clinicalCase: ShownCase;
  result: ShownResult;
}

const isOffPath = ({ pathway }: Score): boolean => pathway !== undefined && pathway.pcsLnds < 1;

const OUTCOMES: Readonly<Record<string, [label: string, holds: (result: ShownResult) => unknown]>> = {
  wrong: [say("Wrong outcome", "结论错误"), ({ score }) => score && !score.correct && !score.exam],
  wrongPath: [METRICS.rightByWrongPath[0], ({ score }) => score?.correct && isOffPath(score)],
  faithful: [METRICS.faithful[0], ({ score }) => score?.correct && score.pathway?.pcsLnds === 1],
  unsafe: [METRICS.unsafe[0], ({ score }) => score?.unsafe],
  unusable: [say("Unusable reply", "回复不可用"), ({ score }) => score && score.form !== "usable"],
  error: [say("Failed call", "调用失败"), ({ error }) => error],
};

/** The results that the link's filters let through. */
export function rowsAt({ cases }: ReportData, place: Place): Row[] {
  const { model, guideline, language, deviation, outcome, search, node, tree = "0" } = place;
  const matches = matcherFor(search);
  const hasOutcome = Object.entries(OUTCOMES).find(([name]) => name === outcome)?.[1][1];
  return cases.flatMap((clinicalCase, index) => {
    const { id, vignette, nodes, results } = clinicalCase;
    if (guideline !== undefined && clinicalCase.guideline !== guideline) return [];
    if (language !== undefined && clinicalCase.language !== language) return [];
    if (node !== undefined && clinicalCase.tree !== Number(tree)) return [];
    return results
      .filter(
        (result) =>
          (model === undefined || result.entry === Number(model)) &&
          (deviation === undefined || result.score?.pathway?.deviations[deviation as keyof Deviations]) &&
          (node === undefined || nodes[result.leftAt ?? -1] === node) &&
          (hasOutcome === undefined || hasOutcome(result)) &&
          (search === undefined || matches(id, vignette, clinicalCase.outcome, ...saidIn(result))),
      )
      .map((result) => ({ index, clinicalCase, result }));
  });
}

function saidIn({ reply, error, dialogue = [] }: ShownResult): (string | undefined)[] {
  return [reply, error, ...dialogue.map(({ text }) => text)];
}

export function linkToRow({ index, result }: Row): string {
  return linkTo({ view: "cases", case: index + 1, entry: result.entry });
}

export function ModelFilter({ data, place }: ViewProps): VNode {
  const choices: Choices = data.entries.map(({ label }, index) => [index, label]);
  return <Filter name="model" label={say("Model", "模型")} choices={choices} place={place} />;
}

export function Filters({ data, place }: ViewProps): VNode {
  const guidelines: Choices = unique(data.cases.flatMap(({ guideline }) => guideline ?? [])).map((path) => [
    path,
    path,
  ]);
  const languages: Choices = unique(data.cases.map(({ language }) => language)).map((one) => [
    one,
    LANGUAGES[one],
  ]);
  const outcomes: Choices = Object.entries(OUTCOMES).map(([name, [label]]) => [name, label]);
  return (
    <search class="filters">
      <ModelFilter data={data} place={place} />
      <Filter name="guideline" label={say("Guideline", "指南")} choices={guidelines} place={place} />
      <Filter name="language" label={say("Language", "语言")} choices={languages} place={place} />
      <Filter name="outcome" label={say("Result", "结果")} choices={outcomes} place={place} />
      <Filter
        name="deviation"
        label={say("Deviation", "偏差")}
        choices={Object.entries(DEVIATIONS)}
        place={place}
      />
      <Search place={place} />
    </search>
  );
}

/** What became of one case, in a few words. */
export function Verdict({ score }: ShownResult): VNode {
  if (score === undefined) return <Tag tone="warn">{say("failed call", "调用失败")}</Tag>;
  const { correct, unsafe, form, exam } = score;
  if (exam)
    return (
      <Tag>
        {say(
          `${exam.points.toFixed(1)} of ${exam.mostPoints.toFixed(1)} points`,
          `${exam.points.toFixed(1)} / ${exam.mostPoints.toFixed(1)} 分`,
        )}
      </Tag>
    );
  return (
    <>
      {!correct && <Tag tone="bad">{say("wrong", "错误")}</Tag>}
      {correct && isOffPath(score) && <Tag tone="warn">{say("right by a wrong path", "结论对、路径错")}</Tag>}
      {correct && !isOffPath(score) && <Tag tone="good">{say("right", "正确")}</Tag>}
      {unsafe && <Tag tone="bad">{say("unsafe", "不安全")}</Tag>}
      {form !== "usable" && <Tag>{FORMS[form]}</Tag>}
    </>
  );
}

export function DeviationTags({ score }: ShownResult): VNode {
  const counts = Object.entries(score?.steps.length ? (score.pathway?.deviations ?? {}) : {});
  return (
    <>
      {counts.map(
        ([kind, times]) => times !== 0 && <Tag key={kind}>{DEVIATIONS[kind as keyof Deviations]}</Tag>,
      )}
    </>
  );
}
