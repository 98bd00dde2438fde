import { type Edge, Graph, layout } from "@dagrejs/dagre";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { OutlineNode, TreeOutline } from "../../../tree/outline.ts";
import { Scroller } from "./controls.tsx";
import { linkTo } from "./place.ts";
import { say } from "./words.ts";
import "./tree-drawing.css";

const BOX_WIDTH = 184;
/** What a box needs beside its text: its note, and its padding. */
const BOX_EXTRA = 40;
/** A larger tree would take seconds to lay out, and be too wide to read. */
const MOST_DRAWN_NODES = 300;
const [RANK_GAP, LABEL_HEIGHT] = [34, 14];
const LEAST_SCALE = 0.8;

export const VERDICT_WORDS = { yes: say("yes", "是"), no: say("no", "否"), unknown: say("unknown", "不详") };

interface Props {
  tree: TreeOutline;
  selected?: string;
  /** A node's last line, and the class that colours it. */
  decorate(node: OutlineNode): { note?: ComponentChildren; tone?: string };
}

export function textOf({ kind, text }: OutlineNode): string {
  return kind === "notCovered" ? say("The guideline is silent", "指南未涉及") : text;
}

/** Each node is a link that selects it. */
export function TreeDrawing({ tree, selected, decorate }: Props): VNode {
  const graph = useMemo(() => (tree.nodes.length > MOST_DRAWN_NODES ? undefined : laidOut(tree)), [tree]);
  const drawing = useRef<SVGSVGElement>(null);
  // A tree that is larger than its pane moves to its chosen node, or to its first.
  useLayoutEffect(() => {
    const pane = drawing.current?.parentElement;
    const node = pane?.querySelector("[aria-current=true]") ?? pane?.querySelector(".node");
    if (!pane || !node) return;
    const [inner, outer] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right)
      pane.scrollLeft += inner.x - outer.x - (outer.width - inner.width) / 2;
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      pane.scrollTop += inner.y - outer.y - outer.height / 3;
  }, [selected, graph]);
  function box(node: OutlineNode): VNode {
    const { note, tone = "" } = decorate(node);
    const isSelected = node.id === selected;
    return (
      <a
        key={node.id}
        class={`node ${node.kind} ${tone}`}
        href={linkTo({ node: node.id })}
        aria-current={isSelected}
      >
        <span class="text">{textOf(node)}</span>
        <span class="note">{note}</span>
      </a>
    );
  }
  if (graph === undefined) return <div class="node-list">{tree.nodes.map(box)}</div>;

  const { width = 0, height = 0 } = graph.graph();
  return (
    <Scroller label={tree.title} isPane>
      <svg
        ref={drawing}
        class="tree"
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: `${width}px`, "--least": `${LEAST_SCALE * width}px` }}
      >
        <title>{tree.title}</title>
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {graph.edges().map((edge: Edge) => {
          const { points, x, y } = routeOf(graph, edge);
          return (
            <g key={edge.name} class="edge">
              <polyline points={points.join(" ")} />
              <text x={x} y={y}>
                {graph.edge(edge).text}
              </text>
            </g>
          );
        })}
        {tree.nodes.map((node) => {
          const { x, y, width, height } = graph.node(indexOf(tree, node.id));
          return (
            <foreignObject key={node.id} x={x - width / 2} y={y - height / 2} width={width} height={height}>
              {box(node)}
            </foreignObject>
          );
        })}
      </svg>
    </Scroller>
  );
}

/** The graph's own keys, since a user's id may be `constructor`. */
function indexOf({ nodes }: TreeOutline, id: string): string {
  return `n${nodes.findIndex((node) => node.id === id)}`;
}

function laidOut(tree: TreeOutline): Graph {
  const graph = new Graph({ multigraph: true }).setGraph({
    nodesep: 18,
    ranksep: RANK_GAP,
    marginx: 8,
    marginy: 8,
  });
  for (const [index, height] of heightsOf(tree.nodes).entries())
    graph.setNode(`n${index}`, { width: BOX_WIDTH, height });
  for (const { id, branches } of tree.nodes) {
    for (const { next, verdict } of branches.filter(({ next }) => graph.hasNode(indexOf(tree, next)))) {
      const label = {
        text: verdict && VERDICT_WORDS[verdict],
        width: 44,
        height: LABEL_HEIGHT,
        labelpos: "c",
      };
      graph.setEdge(indexOf(tree, id), indexOf(tree, next), label, `e${graph.edgeCount()}`);
    }
  }
  layout(graph);
  return graph;
}

/** The layout's own ends cut across neighbouring boxes, and its labels can swap sides. These lines turn only in
 *  the gaps between rows, and each label sits on its own line. */
function routeOf(graph: Graph, edge: Edge): { points: number[][]; x: number; y: number } {
  const [from, to, label] = [graph.node(edge.v), graph.node(edge.w), graph.edge(edge)];
  const bends: { x: number; y: number }[] = label.points.slice(1, -1);
  const halfGap = (RANK_GAP + LABEL_HEIGHT) / 2;
  const [top, bottom] = [(bends[0]?.y ?? 0) - halfGap, (bends.at(-1)?.y ?? 0) + halfGap / 2];
  const isDirect = bends.length === 1 && graph.outEdges(edge.v, edge.w)?.length === 1;
  const points = [
    [from.x, from.y + from.height / 2],
    [from.x, top],
    ...(isDirect ? [] : bends.map(({ x, y }) => [x, y])),
    [to.x, bottom],
    [to.x, to.y - to.height / 2],
  ];
  return isDirect
    ? { points, x: (from.x + to.x) / 2, y: (top + bottom) / 2 }
    : { points, x: label.x, y: label.y };
}

/** Fonts differ, so each text is tried in a real box. */
function heightsOf(nodes: readonly OutlineNode[]): number[] {
  const trial = document.body.appendChild(document.createElement("div"));
  trial.style.width = `${BOX_WIDTH}px`;
  const texts = nodes.map((node) => {
    const box = trial.appendChild(
      Object.assign(document.createElement("div"), { className: `node ${node.kind}` }),
    );
    return box.appendChild(
      Object.assign(document.createElement("span"), { className: "text", textContent: textOf(node) }),
    );
  });
  const heights = texts.map(({ clientHeight }) => clientHeight + BOX_EXTRA);
  trial.remove();
  return heights;
}
