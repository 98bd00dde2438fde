import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { build } from "../../src/index.ts";
import { parseTree } from "../../src/tree/parse.ts";
import { verdictOf } from "../../src/tree/verdict.ts";
import { EXAMPLES, project } from "../support/project.ts";

export const CHEST = `# Chest pain

## Admission

Admit a patient whose troponin is 50 ng/L or higher. Otherwise, observe for 6 hours if there is sweating, and send the rest home.

## Aspirin

Give aspirin unless the patient is bleeding. Never give aspirin to a patient who is bleeding.
Every patient should get a leaflet.
`;

const ADMIT = "Admit a patient whose troponin is 50 ng/L or higher.";
const OBSERVE = "Otherwise, observe for 6 hours if there is sweating, and send the rest home.";
const GIVE = "Give aspirin unless the patient is bleeding.";

export const ADMISSION = {
  name: "admission",
  title: "Adults with chest pain: admission",
  focus: "management",
  question: "Where should the patient go?",
  variables: { troponin: { label: "troponin", unit: "ng/L", range: [5, 200] }, sweat: { label: "sweating" } },
  root: "raised",
  nodes: {
    raised: {
      ask: "Is troponin 50 ng/L or higher?",
      test: { variable: "troponin", op: ">=", value: 50 },
      cite: [ADMIT],
      ifYes: { step: "Troponin is 50 ng/L or higher", next: "admit" },
      ifNo: { step: "Troponin is below 50 ng/L", next: "sweaty" },
    },
    sweaty: {
      ask: "Is there sweating?",
      test: { variable: "sweat" },
      cite: [OBSERVE],
      ifYes: { step: "Sweating is present", next: "observe" },
      ifNo: { step: "There is no sweating", next: "home" },
    },
    admit: { outcome: "Admit to the ward", cite: [ADMIT] },
    observe: { outcome: "Observe for 6 hours", cite: [OBSERVE] },
    home: { outcome: "Send home", cite: [OBSERVE] },
  },
};

export const ASPIRIN = {
  name: "aspirin",
  title: "Adults with chest pain: aspirin",
  variables: { bleeding: { label: "bleeding" } },
  root: "bleeds",
  nodes: {
    bleeds: {
      ask: "Is the patient bleeding?",
      test: { variable: "bleeding" },
      cite: [GIVE],
      ifYes: { step: "Bleeding is present", next: "withhold" },
      ifNo: { step: "There is no bleeding", next: "give" },
    },
    give: { outcome: "Give aspirin", cite: [GIVE] },
    withhold: {
      outcome: "Withhold aspirin",
      forbidden: ["Give aspirin"],
      cite: ["Never give aspirin to a patient who is bleeding."],
    },
  },
};

/** A tree with every `before` replaced. */
export function changed(tree, before, after) {
  const json = JSON.stringify(tree);
  if (!json.includes(before)) throw new Error(`The tree has no "${before}".`);
  return JSON.parse(json.replaceAll(before, after));
}

export function example(name) {
  const read = (extension) => readFileSync(join(EXAMPLES, name + extension), "utf8");
  return { tree: parse(read(".yaml")), guideline: read(".md") };
}

/** The JSON after each label of a prompt, such as "Patient 1:". */
export function labelled(prompt, label) {
  const lines = prompt.matchAll(new RegExp(`^${label}(?: \\d+)?: (.*)$`, "gm"));
  return [...lines].map(([, json]) => JSON.parse(json));
}

export function stageOf(prompt) {
  const labels = {
    repair: "Problems",
    extract: "Text",
    inspect: "Pathway",
    write: "Patient",
    verify: "Vignette",
  };
  return Object.keys(labels).find((stage) => labelled(prompt, labels[stage]).length > 0);
}

const sentenceOf = ({ finding, value }) => `The chart gives ${finding} as [${value}].`;

/** A model that knows these trees. It writes each fact as a sentence, and really reads them back. Each of
 *  `hooks` gets a stage's usual reply and its prompt, and may give another. */
export function scripted(trees, hooks = {}) {
  const stages = {
    extract(prompt) {
      const [text] = labelled(prompt, "Text");
      return { trees: trees.filter(({ root, nodes }) => text.includes(nodes[root].cite[0])) };
    },
    repair: (prompt) => labelled(prompt, "Tree")[0],
    inspect: (prompt) => ({
      verdicts: labelled(prompt, "Pathway").map((_, index) => ({ id: index + 1, reason: "", sound: true })),
    }),
    write: (prompt) => ({
      vignettes: labelled(prompt, "Patient").map(({ facts, twin }, index) => ({
        id: index + 1,
        vignette: facts.map(sentenceOf).join(" "),
        twin: twin && {
          replace: sentenceOf(facts.find(({ finding }) => finding === twin.facts[0].finding)),
          with: sentenceOf(twin.facts[0]),
        },
      })),
    }),
    verify(prompt) {
      const [vignette] = labelled(prompt, "Vignette");
      const answers = labelled(prompt, "Question").flatMap((ask, index) => {
        const verdict = verdictFrom(vignette, ask, trees);
        return verdict === "unknown" ? [] : [{ id: index + 1, evidence: [vignette], answer: verdict }];
      });
      return { answers, giveaway: null };
    },
  };
  const prompts = [];
  function answer(prompt) {
    const stage = stageOf(prompt);
    prompts.push(prompt);
    const usual = stages[stage](prompt);
    return JSON.stringify(hooks[stage]?.(usual, prompt) ?? usual);
  }
  return {
    answer,
    model: function author({ messages }) {
      return answer(messages.map(({ content }) => content).join("\n"));
    },
    promptsOf: (stage) => prompts.filter((prompt) => stageOf(prompt) === stage),
    /** The calls of each stage so far. */
    calls: () =>
      prompts.map(stageOf).reduce((all, stage) => Object.assign(all, { [stage]: (all[stage] ?? 0) + 1 }), {}),
  };
}

function verdictFrom(vignette, ask, trees) {
  for (const { name: _, ...raw } of trees) {
    const { nodes, variables } = parseTree(raw).tree;
    const question = [...nodes.values()].find((node) => node.ask === ask);
    if (!question?.test) continue;
    const facts = [...variables].flatMap(([name, { label, domain }]) => {
      const text = vignette.split(`gives ${label} as [`)[1]?.split("]")[0];
      return text === undefined ? [] : [[name, domain.kind === "choice" ? text : JSON.parse(text)]];
    });
    return verdictOf(question.test, Object.fromEntries(facts), variables);
  }
  return "unknown";
}

/** A project with a guideline in it, and a way to build it with a scripted model. */
export function workshop(files = { "chest.md": CHEST }) {
  const made = project(files);
  return {
    ...made,
    build: ({ model }, { files: named = Object.keys(files), ...options } = {}) =>
      build({ files: named.map(made.path), model, out: made.path("bench"), cache: false, ...options }),
    cases: () => made.rows("bench/cases.jsonl"),
    edit(name, before, after) {
      if (!made.read(name).includes(before)) throw new Error(`${name} has no "${before}".`);
      made.write(name, made.read(name).replaceAll(before, after));
    },
  };
}

export const problemsOf = ({ review }, kind) =>
  review.filter((note) => note.kind === kind).map(({ problem }) => problem);
