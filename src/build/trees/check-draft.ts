import { unique } from "../../support/collections.ts";
import type { Problem } from "../../support/errors.ts";
import type { FieldProblem } from "../../support/schema.ts";
import { hasOutcome, pathwaysOf } from "../../tree/pathways.ts";
import { type InspectedTree, inspectTreeSource } from "../../tree/read.ts";
import type { Tree, TreeNode } from "../../tree/tree.ts";
import { comparisonsIn } from "../../tree/verdict.ts";
import { checkNumbers } from "../check-numbers.ts";
import { digitsIn, numbersIn } from "../numbers.ts";
import type { Section } from "../text/sections.ts";

/** A model's tree must pass all that a person's must, and must show its source for everything. Its quotes are
 *  looked for in the one section that the model saw. */
export function checkDraft(
  file: string,
  source: string,
  section: Section,
  maxPathways: number,
): InspectedTree {
  const { treeFile, problems } = inspectTreeSource(file, source, {
    guidelineAt: () => section.text,
    moreChecks: (tree) => [
      ...checkNumbers(tree),
      ...[...tree.nodes.values()].flatMap((node) => unsupported(node, tree, section)),
    ],
  });
  const more = treeFile ? shapeProblems(treeFile.tree, maxPathways).map((one) => ({ file, ...one })) : [];
  return more.length > 0 ? { problems: more } : { treeFile, problems };
}

function unsupported(node: TreeNode, tree: Tree, section: Section): FieldProblem[] {
  if (node.kind === "notCovered") return [];
  const path = ["nodes", node.id];
  const quotes = node.cite.map(({ quote }) => quote);
  if (quotes.length === 0) {
    const fix = "Give the sentences that support it in `cite` or, if there are none, remove it.";
    return [{ path, problem: `Node "${node.id}" cites nothing.`, fix }];
  }
  const isBody = (quote: string): boolean =>
    section.find(quote)[0]?.some(({ text, level }) => !level && !/[?？]$/.test(text)) ?? true;
  const quoted = new Set(quotes.flatMap((quote) => [...digitsIn(quote), ...valuesIn(quote)]));
  return [
    ...quotes
      .filter((quote) => !isBody(quote))
      .map((quote) => ({
        path,
        problem: `Node "${node.id}" cites "${quote}", which is a heading or a question.`,
        fix: "Cite a statement from the body of the text.",
      })),
    ...numbersOf(node, tree)
      .filter((number) => !quoted.has(number))
      .map((number) => ({
        path,
        problem: `Node "${node.id}" has the number ${number}, and its quotes do not.`,
        fix: "Use the text's own number and unit, or cite the sentence that gives this one.",
      })),
  ];
}

function numbersOf(node: Exclude<TreeNode, { kind: "notCovered" }>, { nodes }: Tree): number[] {
  // Another leaf's outcome answers to that leaf's quotes.
  const isOwn = (text: string): boolean =>
    ![...nodes.values()].some((one) => one.kind === "outcome" && one.outcome === text);
  const texts =
    node.kind === "question"
      ? [node.ask, ...node.branches.map(({ step }) => step)]
      : [node.outcome, ...[...node.acceptable, ...node.forbidden].filter(isOwn)];
  const comparisons = node.kind === "question" && node.test ? comparisonsIn(node.test) : [];
  // "One" is more often a pronoun, as in "one of these", than a measure.
  const worded = texts
    .flatMap(numbersIn)
    .filter(({ value, unit }) => value !== 1 || (unit && unit.dimension !== "count"));
  return unique(
    [
      ...texts.flatMap(digitsIn),
      ...worded.map(({ value }) => value),
      ...comparisons.flatMap(({ values }) => values.filter((value) => typeof value === "number")),
    ].map(Math.abs),
  );
}

function valuesIn(text: string): number[] {
  return numbersIn(text).map(({ value }) => value);
}

function shapeProblems(tree: Tree, maxPathways: number): Problem[] {
  const pathways = pathwaysOf(tree);
  if (pathways.length > maxPathways) return [tooManyPathways(pathways.length, maxPathways)];
  if (!pathways.some((pathway) => hasOutcome(pathway) && pathway.turns.length > 0)) {
    return [{ problem: "No question leads to an outcome.", fix: "Start with a finding that decides one." }];
  }
  const repeated = pathways.flatMap(({ turns }) =>
    turns.map(({ question }) => question.ask).filter((ask, index, asked) => asked.indexOf(ask) < index),
  );
  return unique(repeated).map((ask) => ({
    problem: `One pathway asks "${ask}" twice.`,
    fix: "Lead the earlier branch past the later question.",
  }));
}

export function tooManyPathways(pathways: number, most: number): Problem {
  return {
    problem: `The tree has ${pathways} pathways, and --max-pathways is ${most}.`,
    fix: "Keep to one decision, and put each list of alternative findings in one question.",
  };
}
