import type { Tree, TreeNode } from "../tree/tree.ts";

export const NOT_COVERED = {
  en: "The guideline does not cover this case.",
  zh: "指南未涵盖此情形。",
} as const;

/** A flowchart of a tree's questions and outcomes, with its steps on the arrows. */
export function mermaidOf({ title, nodes, language }: Tree): string {
  // A node's own id could be a keyword, such as `end`.
  const ids = new Map([...nodes.keys()].map((id, index) => [id, `n${index + 1}`]));
  const shapeOf = (node: TreeNode): string => {
    if (node.kind === "question") return `{{${label(node.ask)}}}`;
    return node.kind === "outcome" ? `([${label(node.outcome)}])` : `[${label(NOT_COVERED[language])}]`;
  };
  const lines = [...nodes.values()].flatMap((node) => [
    `${ids.get(node.id)}${shapeOf(node)}`,
    ...(node.kind === "question" ? node.branches : []).map(
      ({ verdict, step, next }) =>
        `${ids.get(node.id)} ${verdict === "unknown" ? "-.->" : "-->"}|${label(`${verdict}: ${step}`)}| ${ids.get(next)}`,
    ),
  ]);
  return ["flowchart TD", `accTitle: ${escaped(title)}`, ...lines].join("\n  ").concat("\n");
}

function label(text: string): string {
  return `"${escaped(text)}"`;
}

/** As entity codes, no sign can end a label or start markup, a formula or a directive. */
function escaped(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/["#$%&*;<>\\_`|[\]{}]|:(?=\S)/g, (sign) => `#${sign.charCodeAt(0)};`);
}
