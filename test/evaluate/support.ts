import { writeReply } from "../../src/flow/prompt.ts";
import { EXAMPLES, project } from "../support/project.ts";

export const PATHWAY = ["Systolic pressure is 160 mmHg or higher", "The patient is not pregnant"];
export const OUTCOME = "Start two drugs";
export const RIGHT = writeReply("en", { steps: PATHWAY, answer: OUTCOME });
export const WRONG = writeReply("en", { steps: ["Rash on both arms"], answer: "Wait" });

/** Cases that differ only in the number that `numberIn` reads back from a prompt. */
export function numberedCases(count, fieldsOf = () => ({})) {
  return Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    vignette: `Patient number ${index} has a pressure of 172/96.`,
    pathway: PATHWAY,
    outcome: OUTCOME,
    ...fieldsOf(index),
  }));
}

export function numberIn(prompt) {
  return Number(/Patient number (\d+)/.exec(prompt)[1]);
}

export function valuesOf({ metrics }) {
  return Object.fromEntries(Object.entries(metrics).map(([name, { value }]) => [name, value]));
}

/** A project whose `bench` was made from one of the examples. */
export async function exampleProject(tree, flags = "--per-path 2 --test-share 1") {
  const work = project();
  await work.json(`cases --out bench ${flags}`, { more: [`${EXAMPLES}/${tree}`] });
  return { ...work, cases: work.rows("bench/cases.jsonl") };
}
