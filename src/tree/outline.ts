import type { Citation, Tree, TreeNode, Verdict } from "./tree.ts";

export interface OutlineNode {
  id: string;
  kind: TreeNode["kind"];
  /** The question, or the outcome. */
  text: string;
  cite: readonly Citation[];
  branches: readonly { next: string; verdict?: Verdict; step?: string }[];
}

/** What it takes to draw a tree, as plain JSON. */
export interface TreeOutline {
  title: string;
  nodes: OutlineNode[];
}

export function outlineOf({ title, nodes }: Tree): TreeOutline {
  return {
    title,
    nodes: [...nodes.values()].map((node) => ({
      id: node.id,
      kind: node.kind,
      text: node.kind === "question" ? node.ask : node.kind === "outcome" ? node.outcome : "",
      cite: node.cite,
      branches: node.kind === "question" ? node.branches : [],
    })),
  };
}
