import { deepStrictEqual } from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inTurn, speedRow } from "../contest.js";
import { openWorkshop } from "../local/workshop.js";
import { GUIDEPATH, measure } from "../measure.js";

const [CASES, GUIDELINE_TOKENS, CASE_TOKENS, REPLY_TOKENS] = [50, 3000, 150, 32];

export async function rows(options) {
  const { setting, words, caseOf, chatOf, writeCases, run } = await openWorkshop(options);
  const guideline = words(GUIDELINE_TOKENS);
  const cases = Array.from({ length: CASES }, (_, id) => ({
    ...caseOf(CASE_TOKENS),
    id: `${id}`,
    guideline: "guideline.md",
  }));
  const file = writeCases(cases);
  writeFileSync(join(dirname(file), "guideline.md"), guideline);

  // On a CPU, `generate` needs over ten minutes a run. Its batches are all of one shape, so two stand for ten.
  const [asked, batch] = options.device === "cpu" ? [10, 5] : [CASES, 25];

  const { guidepath, generate } = await inTurn(options.runs, {
    async guidepath(round) {
      const out = join(options.folder, `eval-${round}`);
      const flags = Object.entries({ ...setting, out, judge: "lexical", "max-tokens": REPLY_TOKENS });
      const args = [
        GUIDEPATH,
        "eval",
        file,
        "--no-cache",
        ...flags.map(([name, value]) => `--${name}=${value}`),
      ];
      const trial = await measure(process.execPath, args);
      const lines = readFileSync(join(out, "results.jsonl"), "utf8").trim().split("\n");
      const results = lines.map((line) => JSON.parse(line)).sort((a, b) => a.case - b.case);
      return { ...trial, result: results.map(({ reply }) => reply) };
    },
    async generate() {
      const { seconds, megabytes, result } = await run("generate.py", {
        ...setting,
        prompts: cases.slice(0, asked).map((one) => chatOf(one, guideline)),
        replyTokens: REPLY_TOKENS,
        batch,
      });
      return { seconds: seconds + (CASES / asked - 1) * result.seconds, megabytes, result: result.replies };
    },
  });
  // In 16 bits, rounding swaps a random model's likeliest tokens.
  if (setting.precision === "float32") {
    const trimmed = ({ results }) => results[0].slice(0, asked).map((reply) => reply.trim());
    deepStrictEqual(trimmed(guidepath), trimmed(generate));
  }
  return [speedRow("Local evaluation, one guideline", 10, guidepath, generate)];
}
