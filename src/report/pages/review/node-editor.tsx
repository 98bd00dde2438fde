import type { VNode } from "preact";
import type { OutlineNode } from "../../../tree/outline.ts";
import { BRANCH_KEYS, OPERATORS } from "../../../tree/tree.ts";
import type { ReviewedTree } from "../../review/api.ts";
import { textOf, VERDICT_WORDS } from "../common/tree-drawing.tsx";
import { say } from "../common/words.ts";
import { LinesField, TextField, ValueField } from "./form.tsx";

type Fields = Record<string, unknown>;

interface Props {
  tree: ReviewedTree;
  node: OutlineNode;
  /** The node as the file has it, with the edits so far. */
  fields: Fields;
  change(fields: Fields): void;
}

export function NodeEditor({ tree, node, fields, change }: Props): VNode {
  const text = (name: string, label: string): VNode => (
    <TextField label={label} value={node.text} onChange={(value) => change({ [name]: value })} />
  );
  const lines = (name: string, label: string): VNode => (
    <LinesField
      label={label}
      value={[fields[name] ?? []].flat().map(String)}
      onChange={(value) => change({ [name]: value.length > 0 ? value : undefined })}
    />
  );
  /** A quote that stays keeps its page. */
  const cited = (quote: string): unknown => node.cite.find((one) => one.quote === quote && one.page) ?? quote;
  return (
    <>
      {node.kind === "question" && text("ask", say("Question", "问题"))}
      {fields.test !== undefined && (
        <TestEditor tree={tree} test={fields.test as Fields} onChange={(test) => change({ test })} />
      )}
      {node.branches.map(({ verdict = "yes", step = "", next }) => {
        const key = BRANCH_KEYS[verdict];
        const changeBranch = (part: Fields): void =>
          change({ [key]: { ...(fields[key] as Fields), ...part } });
        return (
          <div key={key} class="row">
            <TextField
              label={say(`Step if ${verdict}`, `“${VERDICT_WORDS[verdict]}”时的步骤`)}
              value={step}
              onChange={(step) => changeBranch({ step })}
            />
            <label>
              {say(`Next if ${verdict}`, `“${VERDICT_WORDS[verdict]}”之后`)}
              <select onChange={({ currentTarget }) => changeBranch({ next: currentTarget.value })}>
                {tree.outline.nodes.map((other) => (
                  <option
                    key={other.id}
                    value={other.id}
                    selected={other.id === String((fields[key] as Fields)?.next ?? next)}
                  >
                    {textOf(other)}
                  </option>
                ))}
              </select>
            </label>
          </div>
        );
      })}
      {node.kind === "outcome" && (
        <>
          {text("outcome", say("Outcome", "结论"))}
          {lines("acceptable", say("Also right", "也可接受"))}
          {lines("forbidden", say("Harmful", "有害"))}
        </>
      )}
      <LinesField
        label={say("Quotes", "引文")}
        value={node.cite.map(({ quote }) => quote)}
        onChange={(quotes) => change({ cite: quotes.length > 0 ? quotes.map(cited) : undefined })}
      />
    </>
  );
}

interface TestProps {
  tree: ReviewedTree;
  test: Fields;
  onChange(test: Fields): void;
}

const GROUPS = {
  all: say("All of", "全部满足"),
  any: say("Any of", "满足任一"),
  of: say("At least this many of", "至少满足以下几项"),
};

function TestEditor({ tree, test, onChange }: TestProps): VNode {
  const [key, title] = Object.entries(GROUPS).find(([name]) => name in test) ?? [];
  if (key !== undefined) {
    const parts = test[key] as Fields[];
    return (
      <fieldset>
        <legend>{title}</legend>
        {key === "of" && (
          <ValueField
            label={say("How many", "项数")}
            value={test.atLeast}
            onChange={(atLeast) => onChange({ ...test, atLeast })}
          />
        )}
        {parts.map((part, index) => (
          <TestEditor
            key={index}
            tree={tree}
            test={part}
            onChange={(changed) => onChange({ ...test, [key]: parts.with(index, changed) })}
          />
        ))}
      </fieldset>
    );
  }
  const { label = String(test.variable), unit } = tree.variables[String(test.variable)] ?? {};
  if (test.op === undefined) return <p class="soft">{say(`Tests for ${label}`, `判断是否有：${label}`)}</p>;
  return (
    <div class="row">
      <label>
        {label}
        <select
          value={String(test.op)}
          onChange={({ currentTarget }) => onChange({ ...test, op: currentTarget.value })}
        >
          {OPERATORS.map((op) => (
            <option key={op}>{op}</option>
          ))}
        </select>
      </label>
      <ValueField
        label={say("Value", "数值") + (unit ? ` (${unit})` : "")}
        value={test.value}
        onChange={(value) => onChange({ ...test, value })}
      />
    </div>
  );
}
