// What is timed. `prepare` makes an input of a size, and gives the name of a job in jobs.js, its argument and,
// where there is one, the command that does the same.
import { readFileSync, writeFileSync } from "node:fs";
import { stringify } from "yaml";
import { MOST_OPTIONS } from "../../dist/benchmark/case.js";
import { writeReply } from "../../dist/flow/prompt.js";
import { convert, evaluate, makeCases } from "../../dist/index.js";
import { jsonLines } from "../../dist/support/files.js";
import { LIMITS } from "../../dist/support/limits.js";
import { serveAuthor } from "./author.js";
import { times } from "./clinic.js";
import { DOCUMENTS, scan } from "./documents.js";
import { writeMegaFolder } from "./mega-cdp.js";

const reading = (file) => ({ job: "read", input: file, command: ["read", file] });
const checking = (path) => ({ job: "check", input: path, command: ["check", path] });

function makingCases(trees, out, perPath = 5, choices = 4) {
  const command = ["cases", trees, "--out", out, "--per-path", perPath, "--choices", choices];
  return { job: "cases", input: { trees: [trees], out, perPath, choices }, command };
}

function converting(input, to, out) {
  return { job: "convert", input: { input, to, out }, command: ["convert", input, "--to", to, "--out", out] };
}

/** A folder of trees, each with a guideline of its own. */
function writeTrees({ clinic, write, path }, count, leaves = 12, share = undefined) {
  for (let index = 0; index < count; index++) {
    const { tree, markdown } = clinic.decision(leaves, share);
    write(`trees/${index}.md`, markdown);
    const content = { format: 1, guideline: `${index}.md`, ...tree };
    write(`trees/${index}.yaml`, stringify(content, { aliasDuplicateObjects: false }));
  }
  return path("trees");
}

async function writeBenchmark(bench, trees) {
  const out = bench.path("benchmark");
  await makeCases({ trees: [writeTrees(bench, trees)], out });
  return out;
}

async function building({ clinic, write, path }, guidelines, decisionsInEach) {
  const all = times(guidelines, () => times(decisionsInEach, () => clinic.decision(6)));
  const files = all.map((some, index) => write(`${index}.md`, some.map(({ markdown }) => markdown).join("")));
  const trees = all.flat().map(({ tree }) => tree);
  const [model, out] = [await serveAuthor(trees, clinic), path("built")];
  const command = ["build", ...files, "--model", model, "--out", out, "--no-cache"];
  return { job: "build", input: { files, model, out, cache: false }, command };
}

/** A run of three models that word their steps in their own way. */
async function writeRun({ clinic, write, path }, count) {
  const cases = clinic.cases(count);
  const rows = cases.map(({ reworded: _, ...one }, index) => {
    const guideline = `guidelines/${Math.floor(index / 17)}.md`;
    write(guideline, clinic.prose(1));
    return { ...one, guideline };
  });
  const models = times(3, (index) => {
    function answer({ messages }) {
      const { reworded, outcome } = cases[/#(\d+)/.exec(messages[0].content)[1]];
      const steps = reworded.filter(() => clinic.random.below(8));
      return writeReply(clinic.language, {
        steps,
        answer: clinic.random.below(3) ? outcome : clinic.outcome(),
      });
    }
    return Object.defineProperty(answer, "name", { value: `model${index + 1}` });
  });
  const judge = async (reference, predicted) =>
    reference.map(() => predicted.map(() => clinic.random.fraction()));
  const [benchmark, out] = [write("cases.jsonl", jsonLines(rows)), path("run")];
  await evaluate({ benchmark, models, judge, guideline: "none", cache: false, out });
  return out;
}

const judging = (judge, { language }, cases) => ({ job: "judge", input: { judge, language, cases } });

/** GUIDER's groups: four proposals and four rollouts for each case. */
function rewarding(matcher, { clinic }, count) {
  const groups = times(count, () => {
    const findings = clinic.findings(6);
    const flow = () => clinic.flows(findings).reworded;
    const rollouts = times(4, (index) => ({ flow: flow(), correct: index > 0 }));
    return { reference: clinic.flows(findings).pathway, proposals: times(4, flow), rollouts };
  });
  return { job: "rewards", input: { matcher, language: clinic.language, groups } };
}

function work(name, usual, unit, prepare) {
  return { name, usual, unit, prepare };
}

export const WORKS = [
  ...Object.entries(DOCUMENTS).map(([kind, make]) =>
    work(`read ${kind}`, 20, "pages", ({ clinic, write }, size) =>
      reading(write(`guideline.${kind}`, make(clinic, size))),
    ),
  ),
  {
    ...work("read a scan", 2, "lines", async ({ clinic, write }, size) =>
      reading(write("scan.pdf", await scan(clinic, size, write))),
    ),
    // There is no font at hand to draw Chinese with.
    languages: ["en"],
  },
  work("read one paragraph", 1000, "sentences", ({ clinic, write }, size) =>
    reading(write("guideline.txt", clinic.prose(size).replace(/.{60}/g, "$&\n"))),
  ),

  work("build", 2, "guidelines", (bench, size) => building(bench, size, 4)),
  work("build one guideline", 8, "decisions", (bench, size) => building(bench, 1, size)),

  work("cases", 5, "trees", (bench, size) => makingCases(writeTrees(bench, size), bench.path("out"))),
  work("cases, a wide tree", 30, "outcomes", (bench, size) =>
    makingCases(writeTrees(bench, 1, size), bench.path("out"), 1, MOST_OPTIONS),
  ),
  work("cases, a deep tree", 7, "steps", (bench, size) =>
    makingCases(writeTrees(bench, 1, size + 1, 0), bench.path("out"), 1),
  ),

  work("check", 5, "trees", async (bench, size) => checking(await writeBenchmark(bench, size))),
  work("check one paragraph", 1000, "sentences", async (bench, size) => {
    const trees = writeTrees(bench, 1);
    const [file, out] = [bench.path("trees/0.md"), bench.path("benchmark")];
    writeFileSync(file, readFileSync(file, "utf8").replace(/[#\s]+/g, " ") + bench.clinic.prose(size));
    await makeCases({ trees: [trees], out });
    return checking(out);
  }),
  work("check a wide tree", 100, "outcomes", (bench, size) => checking(writeTrees(bench, 1, size))),
  work("check a deep tree", 15, "steps", (bench, size) => checking(writeTrees(bench, 1, size + 1, 0))),

  ...Object.entries({ csv: "out.csv", xlsx: "out.xlsx", "mega-cdp": "out" }).map(([to, out]) =>
    work(`convert to ${to}`, 5, "trees", async (bench, size) =>
      converting(await writeBenchmark(bench, size), to, bench.path(`converted/${out}`)),
    ),
  ),
  work("convert to fhir", 100, "outcomes", (bench, size) =>
    converting(writeTrees(bench, 1, size), "fhir", bench.path("out")),
  ),
  ...["fhir", "mega-cdp"].map((from) =>
    work(`convert from ${from}`, 50, "outcomes", async (bench, size) => {
      const { out } = await convert({ input: writeTrees(bench, 1, size), to: from, out: bench.path("in") });
      return converting(out, "tree", bench.path("out"));
    }),
  ),

  work("load a MEGA-CDP folder", 4235, "cases", ({ clinic, path }, size) => ({
    job: "load",
    input: writeMegaFolder(path("mega"), clinic, size),
  })),

  work("report", 200, "cases", async (bench, size) => {
    const run = await writeRun(bench, size);
    return { job: "report", input: { runs: [run] }, command: ["report", run] };
  }),
  work("review, a verdict", 10, "trees", async (bench, size) => ({
    job: "verdict",
    input: { benchmark: await writeBenchmark(bench, size) },
  })),
  work("audit", 500, "labels", ({ clinic, write }, size) => {
    const labels = times(size, (index) => {
      const { pathway, reworded } = clinic.flows(clinic.findings(1));
      return { reference: pathway[0], predicted: reworded[0], isMatch: index % 3 > 0, score: index % 5 };
    });
    const file = write("labels.jsonl", jsonLines(labels));
    const command = ["audit", file, "--judge", "lexical"];
    return { job: "audit", input: { inputs: [file], judges: ["lexical"] }, command };
  }),

  ...Object.entries({ lexical: 200, model: 200 }).map(([judge, usual]) =>
    work(`judge: ${judge}`, usual, "cases", ({ clinic }, size) => judging(judge, clinic, clinic.cases(size))),
  ),
  ...["local", "bertscore"].map((judge) =>
    work(`judge: ${judge}`, 1, "case of 3 steps", ({ clinic }, size) => {
      const cases = times(size, () => ({ ...clinic.flows(clinic.findings(3)), outcome: clinic.outcome() }));
      return judging(judge, clinic, cases);
    }),
  ),
  work("judge: one long step", 20, "findings", ({ clinic }, size) => {
    const cases = times(20, () => {
      const { pathway, reworded } = clinic.flows(clinic.findings(size));
      return { pathway: [pathway.join(", ")], reworded: [reworded.join(", ")], outcome: clinic.outcome() };
    });
    return judging("lexical", clinic, cases);
  }),
  work("judge: a runaway reply", LIMITS.stepsInAReply / 10, "steps", ({ clinic }, size) => {
    const step = () => clinic.flows(clinic.findings(1)).reworded[0];
    const cases = clinic.cases(10).map((one) => ({ ...one, reworded: times(size, step) }));
    return judging("lexical", clinic, cases);
  }),

  ...["words", "clinical"].map((matcher) =>
    work(`matcher: ${matcher}`, 20, "groups", (bench, size) => rewarding(matcher, bench, size)),
  ),
  work("bootstrap", 750, "cases", ({ clinic: { random } }, size) => ({
    job: "bootstrap",
    input: times(size, () => ({ values: { accuracy: random.below(2), pccDtw: random.fraction() } })),
  })),
];
