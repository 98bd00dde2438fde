import type { Case } from "../../benchmark/case.ts";
import type { Tree } from "../../tree/tree.ts";
import { verdictOf } from "../../tree/verdict.ts";
import { type Patient, type PatientSettings, SHORT_ANSWERS } from "./turn.ts";

/** A patient that needs no model: it answers the tree's own questions from the case's facts. */
export function rulePatient(
  { facts = {}, language }: Pick<Case, "facts" | "language">,
  tree: Tree | undefined,
  _settings: PatientSettings,
): Patient {
  return async (question) => {
    const node = [...(tree?.nodes.values() ?? [])].find(
      (one) => one.kind === "question" && one.ask === question,
    );
    const test = node?.kind === "question" ? node.test : undefined;
    const verdict = tree && test ? verdictOf(test, facts, tree.variables) : "unknown";
    return { text: SHORT_ANSWERS[language][verdict], broken: [] };
  };
}
