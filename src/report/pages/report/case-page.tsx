import type { VNode } from "preact";
import type { Turn } from "../../../evaluate/dialogue/turn.ts";
import type { ShownCase, ShownResult } from "../../data.ts";
import { Tag } from "../common/controls.tsx";
import { linkTo } from "../common/place.ts";
import { say } from "../common/words.ts";
import { Alignment, ScoreMatrix } from "./alignment.tsx";
import { CaseList } from "./case-list.tsx";
import { BREACHES } from "./meanings.ts";
import { linkToRow, rowsAt, Verdict } from "./selection.tsx";
import type { ViewProps } from "./view.ts";

export function CasePage({ data, place }: ViewProps): VNode {
  const clinicalCase = data.cases[Number(place.case) - 1];
  if (clinicalCase === undefined) return <CaseList data={data} place={place} />;
  const { id, guideline, results, tree, nodes } = clinicalCase;
  const result = results.find(({ entry }) => entry === Number(place.entry)) ?? results[0];
  const rows = rowsAt(data, place);
  const at = rows.findIndex((row) => row.result === result);
  const [previous, next] = at === -1 ? [] : [rows[at - 1], rows[at + 1]];
  const leftAt = nodes[result?.leftAt ?? -1];
  return (
    <>
      <p class="links">
        <a href={linkTo({ case: undefined, entry: undefined })}>↑ {say("All cases", "病例列表")}</a>
        {previous && <a href={linkToRow(previous)}>← {say("Previous", "上一条")}</a>}
        {next && <a href={linkToRow(next)}>{say("Next", "下一条")} →</a>}
        {tree !== undefined && (
          <a href={linkTo({ view: "trees", tree, node: leftAt, case: undefined, entry: undefined })}>
            {say("See it on the tree", "在决策树上查看")}
          </a>
        )}
      </p>
      <h2>
        {id} <small>{guideline}</small>
      </h2>
      <Story {...clinicalCase} />
      <nav class="models" aria-label={say("Models", "模型")}>
        {results.map((one) => (
          <a key={one.entry} href={linkTo({ entry: one.entry })} aria-current={one === result}>
            <div class="model">{data.entries[one.entry]?.label}</div>
            <Verdict {...one} />
          </a>
        ))}
      </nav>
      {result && <Attempt clinicalCase={clinicalCase} result={result} />}
    </>
  );
}

function Story({ vignette, question, options, language }: ShownCase): VNode {
  return (
    <div class="card" lang={language}>
      <p class="prose">{vignette}</p>
      {question && <p class="prose">{question}</p>}
      {options && (
        <ol type="A" class="soft">
          {options.map((option) => (
            <li key={option}>{option}</li>
          ))}
        </ol>
      )}
    </div>
  );
}

function Attempt({ clinicalCase, result }: { clinicalCase: ShownCase; result: ShownResult }): VNode {
  const { outcome, options, acceptable = [], forbidden = [] } = clinicalCase;
  const { error, score, dialogue, reply } = result;
  if (score === undefined) return <pre class="card">{error}</pre>;
  const answer = options?.[score.choice ?? -1] ?? score.answer;
  return (
    <>
      <Alignment {...score} />
      <div class="sides outcomes">
        <div>
          <b>{outcome}</b>
          {acceptable.length > 0 && (
            <div class="soft">{say("Also right: ", "也可接受：") + acceptable.join("; ")}</div>
          )}
          {forbidden.length > 0 && (
            <div class="soft">{say("Harmful: ", "有害：") + forbidden.join("; ")}</div>
          )}
        </div>
        <span class={score.correct ? "good" : "bad"}>{score.correct ? "=" : "≠"}</span>
        <div>
          {answer === undefined ? <i class="soft">{say("No answer", "没有结论")}</i> : <b>{answer}</b>}
        </div>
      </div>
      {score.pathway && score.steps.length > 0 && <ScoreMatrix {...score.pathway} />}
      {dialogue && <Dialogue turns={dialogue} />}
      {reply !== undefined && (
        <>
          <h3>{say("The reply, as it was written", "原始回复")}</h3>
          <pre class="card">{reply}</pre>
        </>
      )}
    </>
  );
}

function Dialogue({ turns }: { turns: readonly Turn[] }): VNode {
  return (
    <>
      <h3>{say("The dialogue", "对话")}</h3>
      <ol class="dialogue">
        {turns.map(({ speaker, text, written, broken }, index) => (
          <li key={index} class={speaker}>
            <small>
              {speaker === "doctor" ? say("Doctor (the model)", "医生（被测模型）") : say("Patient", "患者")}
            </small>
            <p class="prose">{text}</p>
            {written && <p class="prose soft">{say("It wrote: ", "原文：") + written}</p>}
            {broken.map((breach) => (
              <Tag key={breach} tone="warn">
                {BREACHES[breach]}
              </Tag>
            ))}
          </li>
        ))}
      </ol>
    </>
  );
}
