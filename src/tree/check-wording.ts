import { getOrSet } from "../support/collections.ts";
import type { FieldProblem } from "../support/schema.ts";
import { comparable } from "../support/typed.ts";
import { giveawayFinder } from "./giveaways.ts";
import { ANY_VALUE, BRANCH_KEYS, type Phrase, type Tree, type TreeNode, type Variable } from "./tree.ts";

/** Words that would make a case ambiguous, or give its answer away. */
export function checkWording(tree: Tree): FieldProblem[] {
  const nodes = [...tree.nodes.values()];
  const variables = [...tree.variables.values()];
  const giveawayIn = giveawayFinder(tree);
  return [
    ...nodes.flatMap(repeatedSteps),
    ...respeltOutcomes(nodes),
    ...variables.flatMap(sharedPhrases),
    ...variables.flatMap((variable) => tellingPhrases(variable, giveawayIn)),
  ];
}

/** Texts that differ in no more than this cannot be told apart in a reply. */
function spellingOf(text: string): string {
  return comparable(text).replaceAll(" ", "");
}

/** Each item that has the key of an earlier one, with the first that had it. */
function repeats<Item>(items: readonly Item[], keyOf: (item: Item) => string): [Item, Item][] {
  const firsts = new Map<string, Item>();
  return items.flatMap((item): [Item, Item][] => {
    const first = getOrSet(firsts, keyOf(item), () => item);
    return first === item ? [] : [[item, first]];
  });
}

function repeatedSteps(node: TreeNode): FieldProblem[] {
  if (node.kind !== "question") return [];
  return repeats(node.branches, ({ step }) => spellingOf(step)).map(([branch, first]) => ({
    path: ["nodes", node.id, BRANCH_KEYS[branch.verdict], "step"],
    problem: `The step "${branch.step}" is the step of \`${BRANCH_KEYS[first.verdict]}\` too.`,
    fix: "Say what each branch found.",
  }));
}

/** Two spellings of one outcome could be offered side by side, with one of them marked wrong. */
function respeltOutcomes(nodes: readonly TreeNode[]): FieldProblem[] {
  const leaves = nodes.filter((node) => node.kind === "outcome");
  const mentions = (["outcome", "acceptable", "forbidden"] as const).flatMap((field) =>
    leaves.flatMap((leaf) =>
      [leaf[field]]
        .flat()
        .map((text, index) => ({ text, id: leaf.id, path: ["nodes", leaf.id, field, index] })),
    ),
  );
  return repeats(mentions, ({ text }) => spellingOf(text))
    .filter(([mention, first]) => mention.text !== first.text)
    .map(([{ text, path }, first]) => ({
      path,
      problem: `"${text}" is another spelling of "${first.text}" (node "${first.id}").`,
      fix: "Spell both the same, or say how they differ.",
    }));
}

function sharedPhrases({ say }: Variable): FieldProblem[] {
  // A phrase that states the value reads differently for each one.
  const fixed = say.filter(({ text }) => !text.includes("{value}"));
  return repeats(fixed, ({ text }) => spellingOf(text))
    .filter(([phrase, first]) => phrase.value !== first.value)
    .map(([{ text, value, path }, first]) => ({
      path,
      problem: `The phrase "${text}" is given for both ${first.value} and ${value}.`,
      fix: "Give each value phrases of its own, so that a reader can tell which holds.",
    }));
}

function tellingPhrases(
  { say, domain }: Variable,
  giveawayIn: (sentence: string) => string | undefined,
): FieldProblem[] {
  const sentencesOf = ({ text, value: given }: Phrase): string[] =>
    domain.kind === "number"
      ? [text]
      : domain.values
          .map(String)
          .filter((value) => [value, ANY_VALUE].includes(given))
          .map((value) => text.replaceAll("{value}", () => value))
          .concat(text);
  return say.flatMap((phrase) => {
    const giveaway = sentencesOf(phrase).map(giveawayIn).find(Boolean);
    if (giveaway === undefined) return [];
    const problem = `The phrase "${phrase.text}" holds the step or outcome "${giveaway}".`;
    return [
      {
        path: phrase.path,
        problem,
        fix: "Describe the finding in other words: a vignette must not give it away.",
      },
    ];
  });
}
