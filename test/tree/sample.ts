import { stringify } from "yaml";
import { check } from "../../src/build/check.ts";
import { project } from "../support/project.ts";

export const GUIDELINE = `# Raised blood pressure

Treat at once when systolic pressure is 160 mmHg or higher.
Never give ramipril in pregnancy. In pregnancy, ACE inhibitors do harm.
Review everyone whose systolic pressure is 140 mmHg or higher.
`;

export const TREE = `format: 1
title: Raised blood pressure
guideline: bp.md
variables:
  sbp:
    label: systolic pressure
    unit: mmHg
    range: [80, 240]
    step: 1
    say: ["The cuff reads {value} mmHg"]
  pregnant:
    label: pregnancy
    say:
      yes: [Is expecting a baby]
      no: [Urine hCG is negative]
root: severe
nodes:
  severe:
    ask: Is systolic pressure 160 mmHg or higher?
    test: {variable: sbp, op: ">=", value: 160}
    cite: [Treat at once when systolic pressure is 160 mmHg or higher.]
    ifYes: {step: Systolic pressure is 160 mmHg or higher, next: pregnancy}
    ifNo: {step: Systolic pressure is below 160 mmHg, next: recheck}
  pregnancy:
    ask: Is the patient pregnant?
    test: {variable: pregnant}
    ifYes: {step: The patient is pregnant, next: labetalol}
    ifNo: {step: The patient is not pregnant, next: ramipril}
  labetalol:
    outcome: Start labetalol
    forbidden: [Start ramipril]
    cite: [Never give ramipril in pregnancy.]
  ramipril: {outcome: Start ramipril}
  recheck: {outcome: Measure again in four weeks}
`;

export const SAMPLE = { "bp.md": GUIDELINE, "bp.yaml": TREE };

/** The sample tree with each key of `changes` replaced by its value. */
export function edited(changes) {
  return Object.entries(changes).reduce((tree, [before, after]) => {
    if (!tree.includes(before)) throw new Error(`The sample tree has no "${before}".`);
    return tree.replace(before, () => after);
  }, TREE);
}

/** A question whose steps are named after it. */
export function question(name, test, yes, no, more = {}) {
  const [ifYes, ifNo] = [
    { step: `${name} holds`, next: yes },
    { step: `${name} fails`, next: no },
  ];
  return { ask: `Does ${name} hold?`, test, ifYes, ifNo, ...more };
}

/** A tree whose root is its first node. Each node that is led to but not given is an outcome. */
export function treeOf(variables, nodes, more = {}) {
  const leaves = Object.values(nodes)
    .flatMap(({ ifYes, ifNo, ifUnknown }) => [ifYes, ifNo, ifUnknown])
    .filter((branch) => branch && !(branch.next in nodes))
    .map(({ next }) => [next, { outcome: `Plan ${next}` }]);
  const root = Object.keys(nodes)[0];
  return { title: "Sample", variables, root, nodes: { ...nodes, ...Object.fromEntries(leaves) }, ...more };
}

export async function problemsOf(tree) {
  const source = typeof tree === "string" ? tree : stringify(tree);
  return (await check(project({ ...SAMPLE, "bp.yaml": source }).path("bp.yaml"))).problems;
}
