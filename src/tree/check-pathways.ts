import { InputError } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import type { FieldProblem } from "../support/schema.ts";
import { demandsOf, type Turn } from "./pathways.ts";
import { solve } from "./solve.ts";
import { BRANCH_KEYS, type Tree } from "./tree.ts";

/** Pathways that no patient can take, each reported at the branch where it becomes impossible. */
export function checkPathways(tree: Tree): FieldProblem[] {
  const random = new Random("check");
  const isPossible = (turns: readonly Turn[]): boolean =>
    solve(demandsOf(turns), tree.variables, random) !== undefined;
  // Pathways that share a node meet the same conflict many times.
  const problems = new Map<string, FieldProblem>();

  function problemAt(turn: Turn, before: readonly Turn[]): Omit<FieldProblem, "path"> | undefined {
    try {
      if (isPossible([...before, turn])) return undefined;
      let conflict = before;
      for (const earlier of before) {
        const without = conflict.filter((other) => other !== earlier);
        if (!isPossible([...without, turn])) conflict = without;
      }
      return describeConflict(turn, conflict);
    } catch (error) {
      if (error instanceof InputError) return error.problems[0];
      throw error;
    }
  }

  function visit(id: string, before: readonly Turn[]): void {
    const question = tree.nodes.get(id);
    if (question?.kind !== "question" || before.some((turn) => turn.question === question)) return;
    for (const branch of question.branches) {
      const found = problemAt({ question, branch }, before);
      const path = ["nodes", id, BRANCH_KEYS[branch.verdict]];
      if (found) problems.set(`${path} ${found.problem}`, { ...found, path });
      else visit(branch.next, [...before, { question, branch }]);
    }
  }

  visit(tree.root, []);
  return [...problems.values()];
}

function describeConflict(turn: Turn, conflict: readonly Turn[]): Omit<FieldProblem, "path"> {
  const describe = ({ question, branch }: Turn): string => `"${branch.step}" (node "${question.id}")`;
  if (conflict.length === 0) {
    return {
      problem: `No patient can take the step ${describe(turn)}.`,
      fix: "Correct the test, or widen the range of its variable.",
    };
  }
  return {
    problem: `No patient can take the step ${describe(turn)} after ${conflict.map(describe).join(" and ")}.`,
    fix: "Correct one of the tests, or lead the earlier branch past this question.",
  };
}
