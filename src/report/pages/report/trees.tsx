import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { getOrSet } from "../../../support/collections.ts";
import type { OutlineNode } from "../../../tree/outline.ts";
import type { Entry, ReportData } from "../../data.ts";
import { type Choices, Filter } from "../common/controls.tsx";
import { linkTo } from "../common/place.ts";
import { TreeDrawing, textOf, VERDICT_WORDS } from "../common/tree-drawing.tsx";
import { count, outOf, percent, say } from "../common/words.ts";
import { linkToRow, ModelFilter, type Row, rowsAt } from "./selection.tsx";
import type { ViewProps } from "./view.ts";

interface Tally {
  reached: number;
  failed: Row[];
}

/** The shares of failures at which a node takes the next colour. */
const HEAT = [0, 0.1, 0.25, 0.5];
const MOST_LISTED = 8;
/** The list of a node's cases must hold the very ones that the drawing counted. */
const NO_FILTERS = { guideline: "", language: "", outcome: "", deviation: "", search: "", page: "" };

export function Trees({ data, place }: ViewProps): VNode | null {
  const index = Number(place.tree ?? 0);
  const { tallies, apart } = useMemo(() => tallied(data, index, place.model), [data, index, place.model]);
  const tree = data.trees[index];
  if (tree === undefined) return null;
  const titleOf = (title: string): string => title || say("The cases' pathways", "病例的路径");
  const choices: Choices = data.trees.map(({ title }, at) => [at, titleOf(title)]);
  const selected = tree.nodes.find(({ id }) => id === place.node);

  function decorate({ id, kind }: OutlineNode): { note: string; tone?: string } {
    const tally = tallies.get(id);
    if (tally === undefined) return { note: kind === "notCovered" ? "" : say("not reached", "未到达") };
    const [failed, share] = [tally.failed.length, tally.failed.length / tally.reached];
    const note = say(`${outOf(failed, tally.reached)} wrong`, `${outOf(failed, tally.reached)} 出错`);
    return {
      note: failed > 0 ? `${note} · ${percent(share)}` : note,
      tone: `heat${HEAT.filter((edge) => share > edge).length}`,
    };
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
        <ModelFilter data={data} place={place} />
        <div class="legend">
          {say("Went wrong here", "在此出错")}
          {["0", "≤10%", "≤25%", "≤50%", ">50%"].map((label, level) => (
            <span key={label} class={`heat${level}`}>
              {label}
            </span>
          ))}
        </div>
      </div>
      <h2>{titleOf(tree.title)}</h2>
      <p class="soft">
        {say(
          "Each node counts the flows that were still on their pathway when they reached it.",
          "每个节点只统计到达时仍未偏离路径的回复。",
        )}{" "}
        {apart > 0 &&
          say(
            `${count(apart)} more failed, had no steps or took another valid pathway, and are not counted.`,
            `另有 ${count(apart)} 条调用失败、没有步骤或走了其他有效路径，未计入。`,
          )}
      </p>
      <div class="beside">
        <TreeDrawing tree={tree} selected={place.node} decorate={decorate} />
        <aside class={`card ${selected ? "" : "idle"}`} aria-live="polite">
          {selected ? (
            <NodeDetails
              entries={place.model === undefined && data.entries.length > 1 ? data.entries : []}
              node={selected}
              failed={tallies.get(selected.id)?.failed ?? []}
            />
          ) : (
            <p class="soft">
              {say(
                "Choose a node to see its quote and the cases that failed there.",
                "选择一个节点，查看其引文和在此出错的病例。",
              )}
            </p>
          )}
        </aside>
      </div>
    </>
  );
}

function tallied(
  data: ReportData,
  tree: number,
  model?: string,
): { tallies: Map<string, Tally>; apart: number } {
  const rows = rowsAt(data, { model }).filter(({ clinicalCase }) => clinicalCase.tree === tree);
  const tallies = new Map<string, Tally>();
  for (const row of rows) {
    const { leftAt = -1 } = row.result;
    for (const [index, id] of row.clinicalCase.nodes.slice(0, leftAt + 1).entries()) {
      const tally = getOrSet(tallies, id, (): Tally => ({ reached: 0, failed: [] }));
      tally.reached++;
      if (index === leftAt) tally.failed.push(row);
    }
  }
  return { tallies, apart: rows.filter(({ result }) => result.leftAt === undefined).length };
}

interface DetailsProps {
  node: OutlineNode;
  failed: readonly Row[];
  /** None, if only one model is on show. */
  entries: readonly Entry[];
}

function NodeDetails({ node, failed, entries }: DetailsProps): VNode {
  return (
    <>
      <a class="close" href={linkTo({ node: undefined })} aria-label={say("Close", "关闭")}>
        ×
      </a>
      <h3>{textOf(node)}</h3>
      {node.branches.map(
        ({ verdict, step }) =>
          verdict && (
            <div key={verdict} class="soft">
              <b>{VERDICT_WORDS[verdict]}</b> {step}
            </div>
          ),
      )}
      {node.cite.map(({ quote, page }) => (
        <blockquote key={quote}>
          {quote} {page && <small>{say(`page ${page}`, `第 ${page} 页`)}</small>}
        </blockquote>
      ))}
      {node.cite.length === 0 && <p class="soft">{say("It cites no sentence.", "该节点没有引文。")}</p>}
      {failed.length > 0 && (
        <h3>
          <a href={linkTo({ ...NO_FILTERS, view: "cases" })}>
            {say(`${count(failed.length)} went wrong here`, `${count(failed.length)} 条在此出错`)}
          </a>
        </h3>
      )}
      {failed.slice(0, MOST_LISTED).map((row) => (
        <p key={`${row.index} ${row.result.entry}`}>
          <a href={linkToRow(row)}>{row.clinicalCase.id}</a> <small>{entries[row.result.entry]?.label}</small>
          <small class="excerpt">{row.clinicalCase.vignette}</small>
        </p>
      ))}
    </>
  );
}
