// Measures the built-in judges with `audit`: node bench/judges.js [--tuning] [JUDGE...]
// It prints totals only, so that no held-out row is seen. BIOSSES and RQE are read from ../shared.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../dist/cli/output.js";
import { audit } from "../dist/index.js";
import { jsonLines } from "../dist/support/files.js";
import * as sets from "./judge-sets.js";

const { values, positionals } = parseArgs({
  options: { tuning: { type: "boolean" } },
  allowPositionals: true,
});
const judges = positionals.length > 0 ? positionals : ["lexical", "local", "bertscore"];
const SETS = values.tuning
  ? { triples: sets.tuningLabels, graded: sets.gradedTuningLabels, "other steps": sets.otherStepLabels }
  : { triples: sets.heldOutLabels, BIOSSES: sets.biossesLabels, RQE: sets.rqeLabels };

function figuresOf({ matching, graded }) {
  if (graded) return { spearman: graded.spearman, pearson: graded.pearson };
  const { recall, falseAcceptance, f1, agreement, best } = matching;
  return { recall, falseAcceptance, f1, agreement: agreement.value, best: best && JSON.stringify(best) };
}

const folder = mkdtempSync(join(tmpdir(), "guidepath-"));
for (const [name, labelsOf] of Object.entries(SETS)) {
  const file = join(folder, "labels.jsonl");
  writeFileSync(file, jsonLines(labelsOf()));
  const result = await audit({ inputs: [file], judges });
  const rows = result.judges.flatMap(({ judge, gamma, pairs }) =>
    pairs.map((one) => [
      `${name}, ${one.group}`,
      `${judge} at ${gamma}`,
      `${(one.matching ?? one.graded).pairs} pairs`,
      Object.entries(figuresOf(one))
        .flatMap(([figure, value]) => (value === undefined ? [] : `${figure} ${value.toFixed?.(3) ?? value}`))
        .join("  "),
    ]),
  );
  console.log(table(rows).join("\n"));
}
rmSync(folder, { recursive: true });
