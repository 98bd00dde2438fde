import type { VNode } from "preact";
import type { OutlineNode } from "../../../tree/outline.ts";
import type { NodeChange, ReviewedTree } from "../../review/api.ts";
import { type Choices, Filter, Tag } from "../common/controls.tsx";
import { linkTo } from "../common/place.ts";
import { TreeDrawing, textOf, VERDICT_WORDS } from "../common/tree-drawing.tsx";
import { count, outOf, say } from "../common/words.ts";
import { Problems, ReviewForm, VerdictTag } from "./form.tsx";
import { Guideline } from "./guideline.tsx";
import { NodeEditor } from "./node-editor.tsx";
import { call, useFetched } from "./server.ts";
import type { ViewProps } from "./view.ts";

export function Trees({ overview, place, refresh }: ViewProps): VNode {
  const path = place.tree ?? overview.trees[0] ?? "";
  const fetched = useFetched<ReviewedTree>(`tree?${new URLSearchParams({ path })}`);
  const { result: tree } = fetched;
  const choices: Choices = overview.trees.map((one) => [one, one]);
  const stale = overview.cases.filter((one) => one.tree === path && one.standing === "stale").length;
  const reviews = new Map(Object.entries(tree?.reviews ?? {}));
  const nodes = tree?.outline.nodes ?? [];
  const selected = nodes.find(({ id }) => id === place.node);
  const open = nodes.filter(({ id }) => !reviews.has(id));
  const next = open.find((node) => selected && nodes.indexOf(node) > nodes.indexOf(selected)) ?? open[0];

  async function save(change: NodeChange): Promise<void> {
    await call("node", change);
    await Promise.all([fetched.refresh(), refresh({ tree: path })]);
  }
  return (
    <>
      <div class="filters">
        <Filter
          name="tree"
          label={say("Tree", "决策树")}
          choices={choices}
          place={place}
          isRequired
          clears={["node"]}
        />
        <h2>{tree?.outline.title}</h2>
        <p class="soft" role="status">
          {tree &&
            say(
              `${outOf(nodes.length - open.length, nodes.length)} nodes reviewed `,
              `已审核 ${outOf(nodes.length - open.length, nodes.length)} 个节点 `,
            )}
          {stale > 0 && (
            <a href={linkTo({ view: "cases", status: "stale", of: path })}>
              <Tag tone="warn">{say(`${count(stale)} stale cases`, `${count(stale)} 例已过时`)}</Tag>
            </a>
          )}
        </p>
      </div>
      <Problems text={fetched.problem ?? tree?.problems.join("\n")} />
      {tree && (
        <div class="desk">
          <TreeDrawing
            tree={tree.outline}
            selected={place.node}
            decorate={({ id }) => ({ note: <VerdictTag review={reviews.get(id)} /> })}
          />
          <aside>
            <section class="card" aria-label={say("Node", "节点")}>
              {selected && (
                <NodeForm key={`${path} ${selected.id}`} tree={tree} node={selected} save={save} />
              )}
              {!selected && (
                <p class="soft">
                  {say("Choose a node, or a marked sentence.", "选择一个节点或一处标记的句子。")}
                </p>
              )}
              {next && next !== selected && (
                <p>
                  <a href={linkTo({ node: next.id })}>{say("Next to review", "下一个待审核节点")} →</a>
                </p>
              )}
            </section>
            {tree.guideline && <Guideline {...tree.guideline} selected={place.node} />}
          </aside>
        </div>
      )}
    </>
  );
}

interface NodeFormProps {
  tree: ReviewedTree;
  node: OutlineNode;
  save(change: NodeChange): Promise<void>;
}

function NodeForm({ tree, node, save }: NodeFormProps): VNode {
  const { id, branches, cite } = node;
  const written = tree.definitions[id] ?? {};
  const review = Object.hasOwn(tree.reviews, id) ? tree.reviews[id] : undefined;
  const listed = (name: string, label: string): VNode | false =>
    name in written && <div class="soft">{label + [written[name]].flat().join("; ")}</div>;
  return (
    <ReviewForm
      review={review}
      editor={(edits, change) => (
        <NodeEditor tree={tree} node={node} fields={{ ...written, ...edits }} change={change} />
      )}
      save={(verdict, edits) =>
        save({
          tree: tree.path,
          version: tree.version,
          id,
          review: verdict,
          definition: edits && { ...written, ...edits },
        })
      }
    >
      <div>
        <h3>
          {textOf(node)} <VerdictTag review={review} />
        </h3>
        {branches.map(({ verdict = "yes", step }) => (
          <div key={verdict} class="soft">
            <b>{VERDICT_WORDS[verdict]}</b> {step}
          </div>
        ))}
        {listed("acceptable", say("Also right: ", "也可接受："))}
        {listed("forbidden", say("Harmful: ", "有害："))}
        {cite.length === 0 && <div class="soft">{say("It cites no sentence.", "该节点没有引文。")}</div>}
        {!tree.guideline?.marks.some((mark) => mark.node === id) &&
          cite.map(({ quote }) => <blockquote key={quote}>{quote}</blockquote>)}
      </div>
    </ReviewForm>
  );
}
