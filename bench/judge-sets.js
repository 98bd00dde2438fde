// The sets on which the judges are tuned and measured, as the labels that `audit` reads.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parse as parseYaml } from "yaml";
import { Random } from "../dist/support/random.js";

const ROOT = join(import.meta.dirname, "..");
export const LABELLED = join(ROOT, "../shared/data/labelled");

function linesOf(file) {
  return readFileSync(join(ROOT, file), "utf8").trim().split("\n").map(JSON.parse);
}

/** A step matches its paraphrase, and not its near copy. */
function labelsOf({ language, step, same, different }) {
  return [
    { language, reference: step, predicted: same, isMatch: true },
    { language, reference: step, predicted: different, isMatch: false },
  ];
}

export function heldOutLabels() {
  return linesOf("test/golden/contrasts.jsonl").flatMap(labelsOf);
}

/** A paraphrase against the near copy is an error that is also reworded, unless the copy only says less. */
export function tuningLabels() {
  return linesOf("test/judge/pairs.jsonl").flatMap((triple) => {
    const { language, kind, same, different } = triple;
    const reworded = { language, reference: different, predicted: same, isMatch: false };
    return kind === "partial" ? labelsOf(triple) : [...labelsOf(triple), reworded];
  });
}

/** Long sentences on biology, graded from 0 to 4 for likeness. */
export function gradedTuningLabels() {
  return linesOf("test/judge/graded.jsonl");
}

/** Steps of different questions on one of the examples' trees, which is what most of a score matrix holds. */
export function otherStepLabels() {
  return ["blood-pressure", "sore-throat", "type-2-diabetes", "pneumonia-zh"].flatMap((name) => {
    const { nodes } = parseYaml(readFileSync(join(ROOT, `examples/${name}.yaml`), "utf8"));
    const steps = Object.values(nodes).flatMap(({ ask, ifYes, ifNo }) =>
      ask ? [ifYes, ifNo].map(({ step }) => ({ ask, step })) : [],
    );
    const pairs = steps.flatMap((one) =>
      steps
        .filter(({ ask }) => ask !== one.ask)
        .map(({ step }) => ({ reference: one.step, predicted: step, isMatch: false })),
    );
    return new Random(name).shuffled(pairs).slice(0, 100);
  });
}

export function biossesLabels(folder = LABELLED) {
  return parse(readFileSync(join(folder, "biosses.csv")), { columns: true, bom: true }).map((row) => ({
    reference: row.sentence1,
    predicted: row.sentence2,
    score: Number(row.mean),
  }));
}

/** A patient's question matches the frequently asked one that it entails. */
export function rqeLabels(folder = LABELLED) {
  const entities = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
  const inside = (pair, tag) =>
    new RegExp(`<${tag}>(.*?)</${tag}>`, "s")
      .exec(pair)[1]
      .replace(/&(\w+);/g, (all, name) => entities[name] ?? all);
  return readFileSync(join(folder, "rqe-test-302.xml"), "utf8")
    .match(/<pair .*?<\/pair>/gs)
    .map((pair) => ({
      subject: "questions",
      reference: inside(pair, "faq"),
      predicted: inside(pair, "chq"),
      isMatch: /^<pair [^>]*="true"/.test(pair),
    }));
}
