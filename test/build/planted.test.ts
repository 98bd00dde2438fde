import { expect, test } from "vitest";
import { faultOf } from "../../src/build/cases/check-vignette.ts";
import { planCases } from "../../src/build/cases/plan.ts";
import { Section } from "../../src/build/text/sections.ts";
import { statementsOf } from "../../src/build/text/statements.ts";
import { checkDraft } from "../../src/build/trees/check-draft.ts";
import { sourceOf } from "../../src/build/trees/draft.ts";
import { VignetteWriter } from "../../src/build/vignette.ts";
import { Random } from "../../src/support/random.ts";
import { parseTree } from "../../src/tree/parse.ts";
import { example } from "./support.ts";

const EXAMPLES = ["blood-pressure", "pneumonia-zh", "sore-throat", "type-2-diabetes"].map(example);
const PLANTED = 20;

/** What the rules find in a draft, but for its uncited leaves: the examples cite at their questions. */
function problemsOf(tree, guideline) {
  const section = new Section(statementsOf(guideline));
  const source = sourceOf(tree, { guideline: "example", language: parseTree(tree).tree.language, section });
  const { problems } = checkDraft("trees/example.yaml", source, section, 100);
  return problems.map(({ problem }) => problem).filter((problem) => !problem.endsWith("cites nothing."));
}

const nodes = EXAMPLES.flatMap(({ tree, guideline }) =>
  Object.entries(tree.nodes).map(([id, node]) => ({
    node,
    isCaught(planted) {
      const sound = problemsOf(tree, guideline);
      const found = problemsOf({ ...tree, nodes: { ...tree.nodes, [id]: planted } }, guideline);
      return found.some((problem) => !sound.includes(problem));
    },
  })),
);

const patients = EXAMPLES.flatMap((one) => {
  const { tree } = parseTree(one.tree);
  const random = new Random("vignettes");
  return planCases(tree, new Map(), { perPath: 1, pairs: false, seed: 0 }).map(({ patients: [patient] }) => {
    const write = (facts) => new VignetteWriter(tree).write(facts, random);
    const measures = Object.keys(patient.facts).filter(
      (name) => tree.variables.get(name).domain.kind === "number" && patient.facts[name] !== null,
    );
    return {
      ...patient,
      measures,
      write,
      isFaulted: (vignette) => faultOf(vignette, patient, tree) !== undefined,
    };
  });
});

function caught(items, isCaught) {
  const random = new Random("planted");
  return Array.from({ length: PLANTED }, () => isCaught(random.pick(items), random)).filter(Boolean).length;
}

test("in the sound trees and vignettes, rules fault only a test that lists 2 and 3 for two or more", () => {
  expect(EXAMPLES.flatMap(({ tree, guideline }) => problemsOf(tree, guideline))).toEqual([
    'Node "adherence" has the number 3, and its quotes do not.',
  ]);
  expect(patients.filter(({ facts, write, isFaulted }) => isFaulted(write(facts)))).toEqual([]);
});

test("a threshold that is changed alike in the test, the question and the steps is caught", () => {
  const numeric = nodes.filter(({ node }) => typeof node.test?.value === "number");
  const count = caught(numeric, ({ node: { cite, ...node }, isCaught }, random) => {
    const { value } = node.test;
    const other = value + random.pick([-1, 1]) * Math.max(1, Math.round(value * 0.1));
    const json = JSON.stringify(node).replace(
      new RegExp(`(?<![\\w.])${value}(?:\\.0)?(?![\\d.])`, "g"),
      other,
    );
    return isCaught({ ...JSON.parse(json), cite });
  });
  expect(count).toBe(PLANTED);
});

test("a quote with a word put in, or a digit changed, is caught", () => {
  const count = caught(
    nodes.filter(({ node }) => node.cite),
    ({ node, isCaught }, random) => {
      const [quote, ...rest] = [node.cite].flat();
      const invented =
        /\d/.test(quote) && random.below(2)
          ? quote.replace(/\d/, (digit) => (Number(digit) % 9) + 1)
          : quote.replace(/ |(?<=^.{3})(?=\p{sc=Han})/u, " only ");
      return isCaught({ ...node, cite: [invented, ...rest] });
    },
  );
  expect(count).toBe(PLANTED);
});

test("a vignette that lacks a measurement is caught, unless another has the same value", () => {
  const measured = patients.filter(({ measures }) => measures.length > 0);
  const count = caught(measured, ({ facts, measures, write, isFaulted }, random) =>
    isFaulted(write({ ...facts, [random.pick(measures)]: null })),
  );
  expect(count).toBeGreaterThanOrEqual(18);
});

test("a vignette that holds its outcome word for word is caught", () => {
  const count = caught(patients, ({ facts, pathway, write, isFaulted }) =>
    isFaulted(`${write(facts)} ${pathway.leaf.outcome}.`),
  );
  expect(count).toBe(PLANTED);
});
