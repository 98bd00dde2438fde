import type { Case } from "../benchmark/case.ts";
import { getOrSet } from "../support/collections.ts";
import { hashOf } from "../support/hash.ts";
import type { OutlineNode, TreeOutline } from "../tree/outline.ts";
import type { ShownCase } from "./data.ts";

interface Sketch extends TreeOutline {
  /** By the texts on the way to each. */
  known: Map<string, OutlineNode>;
}

/** A report's trees, each kept once, and where each case lies on one. */
export class DrawnTrees {
  readonly all: TreeOutline[] = [];
  readonly #byOutline = new Map<TreeOutline, number>();
  readonly #byContent = new Map<string, number>();
  readonly #sketches = new Map<string, Sketch>();

  place(clinicalCase: Case, outline: TreeOutline | undefined): Pick<ShownCase, "tree" | "nodes"> {
    const { nodes, guideline = "", pathway, questions, outcome } = clinicalCase;
    if (outline && nodes) {
      const add = (): number => getOrSet(this.#byContent, hashOf(outline), () => this.all.push(outline) - 1);
      return { tree: getOrSet(this.#byOutline, outline, add), nodes };
    }
    // Questions are the same for both of their answers, so they make the better tree.
    const steps = questions?.length === (pathway ?? questions)?.length ? questions : pathway;
    return steps?.length ? this.#sketch(guideline, [...steps, outcome]) : { nodes: [] };
  }

  /** Cases that name no tree are drawn on one made of their guideline's pathways. */
  #sketch(title: string, texts: readonly string[]): Pick<ShownCase, "tree" | "nodes"> {
    const sketch = getOrSet(this.#sketches, title, () => ({ title, nodes: [], known: new Map() }));
    const tree = getOrSet(this.#byOutline, sketch, () => this.all.push({ title, nodes: sketch.nodes }) - 1);
    let parent: OutlineNode | undefined;
    const nodes = texts.map((text, index) => {
      const kind = index === texts.length - 1 ? "outcome" : "question";
      parent = getOrSet(sketch.known, `${parent?.id} ${kind} ${text}`, () => {
        const node: OutlineNode = { id: `${sketch.nodes.length + 1}`, kind, text, cite: [], branches: [] };
        if (parent) parent.branches = [...parent.branches, { next: node.id }];
        sketch.nodes.push(node);
        return node;
      });
      return parent.id;
    });
    return { tree, nodes };
  }
}
