// Loads a generated MEGA-CDP folder of the real size, beside a bare JSON.parse of the same files.
// Run `npm run build` first. An argument names a folder in which to keep the data.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "../dist/support/random.js";

const PARTS = { test: [440, 7458], train_val: [1834, 34895] };
const CASE_FILES = ["case_paths", "vignette_cases", "gt_paths"];
/** Characters in English. Chinese text has two fifths as many. No released row was seen, so these are guesses. */
const LENGTHS = { guideline: 60_000, vignette: 1500, question: 110, statement: 160, conclusion: 120 };
const ALPHABETS = { en: "abcdefghij klmno≥ ", zh: "患者血压发热治疗检查诊断，" };

let patients = 0;
const random = new Random("mega-cdp");
const pools = Object.fromEntries(
  Object.entries(ALPHABETS).map(([language, letters]) => [
    language,
    Array.from({ length: 200_000 }, () => random.pick([...letters])).join(""),
  ]),
);

function writePart(folder, [guidelines, cases]) {
  const append = (name, rows) =>
    appendFileSync(join(folder, `${name}.jsonl`), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  for (let id = 1; id <= guidelines; id++) {
    const key = { guideline_id: id, filename: `guideline-${id}`, language: id % 2 ? "en" : "zh" };
    const text = (kind) => {
      const start = random.below(100_000);
      return `${pools[key.language].slice(start, start + LENGTHS[kind] * (id % 2 ? 1 : 0.4)).trim()}.`;
    };
    const paths = [];
    let count = 0;
    // Lopsided, so that paths have about the published 6.5 steps.
    function grow(leaves, above) {
      const index = ++count;
      if (leaves === 1) {
        const leaf = { index, conclusion: text("conclusion") };
        paths.push([...above, leaf]);
        return { ...leaf, leaf: true };
      }
      const condition = text("question");
      const few = 1 + random.below(Math.ceil(leaves / 5));
      const branch = (outcome, size) =>
        grow(size, [...above, { index, condition, decision_outcome: outcome }]);
      return { index, description: condition, yes: branch("yes", few), no: branch("no", leaves - few) };
    }
    const tree = grow(
      Math.floor((cases * id) / guidelines) - Math.floor((cases * (id - 1)) / guidelines),
      [],
    );

    mkdirSync(join(folder, "guideline_md", key.filename), { recursive: true });
    writeFileSync(join(folder, "guideline_md", key.filename, `${key.filename}.md`), text("guideline"));
    append("decision_trees", [
      { ...key, text: JSON.stringify({ primary_clinical_focus: "management", decision_tree: tree }) },
    ]);
    append("case_paths", [{ ...key, primary_clinical_focus: "management", paths }]);
    append(
      "vignette_cases",
      paths.map((_, index) => ({
        ...key,
        path_id: index + 1,
        text: `Patient ${++patients}. ${text("vignette")}`,
      })),
    );
    append(
      "gt_paths",
      paths.map((path, index) => ({
        ...key,
        path_id: index + 1,
        output_text: JSON.stringify(path.map(() => text("statement"))),
      })),
    );
  }
}

/** Each in a process of its own, so that its peak memory is its own. */
function measure(code) {
  const report =
    "const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage(); console.log(JSON.stringify({ result, megabytes: Math.round(maxRSS / 1024), seconds: (userCPUTime + systemCPUTime) / 1e6 }));";
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", `${code}\n${report}`]));
}

const [kept] = process.argv.slice(2);
const root = kept ?? mkdtempSync(join(tmpdir(), "guidepath-"));
if (kept) mkdirSync(kept);
try {
  for (const [name, size] of Object.entries(PARTS)) writePart(join(root, name), size);
  const files = Object.keys(PARTS).flatMap((part) =>
    CASE_FILES.map((name) => join(root, part, `${name}.jsonl`)),
  );
  const bare = measure(`
    import { readFileSync } from "node:fs";
    const result = ${JSON.stringify(files)}.flatMap((file) => readFileSync(file, "utf8").trim().split("\\n").map((line) => JSON.parse(line))).length;`);
  const ours = measure(`
    import { readBenchmark } from "${new URL("../dist/benchmark/read.js", import.meta.url)}";
    const { cases } = await readBenchmark(${JSON.stringify(root)});
    const steps = cases.reduce((total, { pathway }) => total + pathway.length, 0) / cases.length;
    const result = cases.length + " cases of " + new Set(cases.map(({ guideline }) => guideline)).size + " guidelines, " + steps.toFixed(1) + " steps each";`);
  const megabytes = files.reduce((total, file) => total + statSync(file).size, 0) / 2 ** 20;
  console.log(`${ours.result}, in ${Math.round(megabytes)} MB of JSON Lines`);
  console.log(`Peak memory: ${ours.megabytes} MB (a bare JSON.parse: ${bare.megabytes} MB)`);
  console.log(
    `CPU time: ${ours.seconds.toFixed(1)} s, ${(ours.seconds / bare.seconds).toFixed(1)} times a bare JSON.parse`,
  );
} finally {
  if (!kept) rmSync(root, { recursive: true });
}
