// A folder in MEGA-CDP's layout. The real one has 42,353 cases of 2,274 guidelines.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonLines } from "../../dist/support/files.js";

const CASES_OF_A_GUIDELINE = 42_353 / 2274;
/** Characters in English. Chinese text has two fifths as many. No released row was seen, so these are guesses. */
const LENGTHS = { guideline: 60_000, vignette: 1500, question: 110, statement: 160, conclusion: 120 };

export function writeMegaFolder(root, clinic, cases) {
  const { random, language } = clinic;
  const [folder, guidelines] = [join(root, "test"), Math.round(cases / CASES_OF_A_GUIDELINE)];
  const append = (name, rows) => appendFileSync(join(folder, `${name}.jsonl`), jsonLines(rows));
  const pool = clinic.prose(5000);
  function text(kind) {
    const start = random.below(100_000);
    return `${pool.slice(start, start + LENGTHS[kind] * (language === "en" ? 1 : 0.4)).trim()}.`;
  }
  let patients = 0;
  for (let id = 1; id <= guidelines; id++) {
    const key = { guideline_id: id, filename: `guideline-${id}`, language };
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
  return root;
}
