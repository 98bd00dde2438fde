import { InputError, present } from "../../support/errors.ts";
import { LIMITS } from "../../support/limits.ts";
import { Random } from "../../support/random.ts";
import { type Demand, solve } from "../../tree/solve.ts";
import type { Question, Test, Tree, TreeNode } from "../../tree/tree.ts";
import { NOT_COVERED } from "../mermaid.ts";
import { questionOf, sentenceCase, statementOf } from "../test-wording.ts";

/** A node of MEGA-CDP's trees, which share no nodes and test one thing at a time. */
export type Chained = Link | { source: TreeNode; conclusion: string };

export interface Link {
  source: Question;
  description: string;
  test?: Test;
  steps: Record<"yes" | "no", string>;
  yes: Chained;
  no: Chained;
}

/** Builds what follows, given all that has been found on the way. */
type Onward = (found: readonly Demand[]) => Chained;

/** Unfolds each nested test into a chain of its comparisons. One that earlier answers settle is not asked. */
export function chained(tree: Tree): Chained {
  const random = new Random("chain");
  let leaves = 0;

  function unfold(id: string, found: readonly Demand[]): Chained {
    const source = present(tree.nodes.get(id));
    if (source.kind !== "question") {
      if (++leaves > LIMITS.pathways) {
        throw new InputError({
          problem: `As chains of single tests, "${tree.title}" has more than ${LIMITS.pathways} pathways.`,
          fix: "Replace a long group of tests by one variable that holds its count.",
        });
      }
      return { source, conclusion: source.kind === "outcome" ? source.outcome : NOT_COVERED[tree.language] };
    }
    const [ifYes, ifNo] = [present(source.branches[0]), present(source.branches[1])];
    const onYes: Onward = (known) => unfold(ifYes.next, known);
    const onNo: Onward = (known) => unfold(ifNo.next, known);
    if (source.test && "of" in source.test) return chain(source, source.test, onYes, onNo)(found);
    const own = {
      source,
      description: source.ask,
      test: source.test,
      steps: { yes: ifYes.step, no: ifNo.step },
    };
    return link(own, onYes, onNo)(found);
  }

  function chain(source: Question, test: Test, onYes: Onward, onNo: Onward): Onward {
    if (!("of" in test)) {
      // "No cough" is asked as "Is there a cough?", unless the finding may not exist, which fails both.
      if (
        test.op === "==" &&
        test.values[0] === false &&
        tree.variables.get(test.variable)?.when === undefined
      )
        return chain(source, { ...test, values: [true] }, onNo, onYes);
      const say = (isMet: boolean): string => sentenceCase(statementOf(test, tree, isMet));
      return link(
        { source, description: questionOf(test, tree), test, steps: { yes: say(true), no: say(false) } },
        onYes,
        onNo,
      );
    }
    const [first, ...of] = test.of;
    if (test.atLeast === 0) return onYes;
    if (first === undefined || test.atLeast > test.of.length) return onNo;
    const rest =
      (atLeast: number): Onward =>
      (found) =>
        chain(source, { atLeast, of }, onYes, onNo)(found);
    return chain(source, first, rest(test.atLeast - 1), rest(test.atLeast));
  }

  function link(question: Omit<Link, "yes" | "no">, onYes: Onward, onNo: Onward): Onward {
    const { test } = question;
    return (found) => {
      const after = (verdict: "yes" | "no"): readonly Demand[] =>
        test ? [...found, { test, verdict }] : found;
      if (test && !solve(after("no"), tree.variables, random)) return onYes(found);
      if (test && !solve(after("yes"), tree.variables, random)) return onNo(found);
      return { ...question, yes: onYes(after("yes")), no: onNo(after("no")) };
    };
  }

  return unfold(tree.root, []);
}
