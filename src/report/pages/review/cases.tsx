import type { VNode } from "preact";
import type { CaseChange, ReviewedCase } from "../../review/api.ts";
import { type Choices, Filter, matcherFor, Paged, Search, Tag } from "../common/controls.tsx";
import { linkTo } from "../common/place.ts";
import { count, outOf, say } from "../common/words.ts";
import { LinesField, ReviewForm, TextField, ValueField, VERDICT_LABELS, VerdictTag } from "./form.tsx";
import { call } from "./server.ts";
import type { ViewProps } from "./view.ts";

const STATUSES = { open: say("not reviewed", "未审核"), ...VERDICT_LABELS, stale: say("stale", "已过时") };

function statusOf({ standing, review }: ReviewedCase): keyof typeof STATUSES {
  return standing === "sound" ? (review?.verdict ?? "open") : standing;
}

export function Cases({ overview: { cases, trees }, place, refresh }: ViewProps): VNode {
  const matches = matcherFor(place.search);
  const shown = cases.filter(
    (one) =>
      (place.status ?? statusOf(one)) === statusOf(one) &&
      (place.of ?? one.tree) === one.tree &&
      matches(one.id, one.vignette, one.outcome),
  );
  const reviewed = outOf(cases.filter(({ review }) => review).length, cases.length);
  const choices: Choices = trees.map((path) => [path, path]);
  async function save(change: CaseChange): Promise<void> {
    await call("case", change);
    await refresh({ id: change.id });
  }
  return (
    <>
      <search class="filters">
        <Filter name="of" label={say("Tree", "决策树")} choices={choices} place={place} />
        <Filter
          name="status"
          label={say("Status", "状态")}
          choices={Object.entries(STATUSES)}
          place={place}
        />
        <Search place={place} />
      </search>
      <p class="soft" role="status">
        {say(
          `${count(shown.length)} shown · ${reviewed} reviewed`,
          `显示 ${count(shown.length)} 例 · 已审核 ${reviewed}`,
        )}
      </p>
      <Paged items={shown} place={place}>
        {(page) => page.map((one) => <CaseCard key={one.id} clinicalCase={one} save={save} />)}
      </Paged>
    </>
  );
}

function CaseCard({
  clinicalCase,
  save,
}: {
  clinicalCase: ReviewedCase;
  save(change: CaseChange): Promise<void>;
}): VNode {
  const {
    id,
    version,
    language,
    review,
    standing,
    vignette,
    pathway = [],
    outcome,
    tree,
    nodes,
  } = clinicalCase;
  return (
    <section class="card case" aria-label={id}>
      <h3>
        {id} <VerdictTag review={review} />
        {standing === "stale" && (
          <Tag tone="warn">{say("stale: its pathway has changed", "已过时：路径已改变")}</Tag>
        )}
        {standing === "rejected" && review?.verdict !== "rejected" && (
          <Tag tone="bad">{say("passes a rejected node", "经过已驳回的节点")}</Tag>
        )}
        {tree && (
          <a class="soft" href={linkTo({ view: "trees", tree, node: nodes?.at(-1) })}>
            {say("On the tree", "在决策树上查看")}
          </a>
        )}
      </h3>
      <ReviewForm
        review={review}
        editor={(edits, change) => (
          <CaseEditor clinicalCase={{ ...clinicalCase, ...edits }} saved={clinicalCase} change={change} />
        )}
        save={(verdict, fields) => save({ id, version, review: verdict, fields })}
      >
        <div class="row" lang={language}>
          <p class="prose">{vignette}</p>
          <div>
            <ol>
              {pathway.map((step, index) => (
                <li key={index}>{step}</li>
              ))}
            </ol>
            <b>→ {outcome}</b>
          </div>
        </div>
      </ReviewForm>
    </section>
  );
}

interface EditorProps {
  clinicalCase: ReviewedCase;
  saved: ReviewedCase;
  change(fields: CaseChange["fields"] & object): void;
}

function CaseEditor({ clinicalCase: { facts }, saved, change }: EditorProps): VNode {
  const lines = (name: "pathway" | "questions" | "options", label: string): VNode => (
    <LinesField
      label={label}
      value={saved[name] ?? []}
      onChange={(value) => change({ [name]: value.length > 0 ? value : null })}
    />
  );
  return (
    <>
      <TextField
        label={say("Vignette", "病例描述")}
        value={saved.vignette}
        onChange={(vignette) => change({ vignette })}
      />
      {saved.facts && (
        <fieldset class="facts">
          <legend>{say("Facts: keep them true to the vignette", "事实：请与病例描述保持一致")}</legend>
          {Object.entries(saved.facts).map(([name, value]) => (
            <ValueField
              key={name}
              label={name}
              value={value}
              onChange={(value) => change({ facts: { ...facts, [name]: value } })}
            />
          ))}
        </fieldset>
      )}
      <div class="row">
        {lines("pathway", say("Steps", "步骤"))}
        {lines("questions", say("The steps as questions", "步骤对应的问题"))}
        <TextField
          label={say("Outcome", "结论")}
          value={saved.outcome}
          onChange={(outcome) => change({ outcome })}
        />
        {lines("options", say("Options", "选项"))}
      </div>
    </>
  );
}
