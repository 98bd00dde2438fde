// Prints how far our BERTScore is from the `bert-score` package's, under the default encoders too.
// Run `npm run build` first. The encoders are a download of 2.3 GB.
import { fileURLToPath } from "node:url";
import { Engine } from "../dist/engine/engine.js";
import { BERTSCORE_ENCODERS, openBertScoreJudge } from "../dist/judge/bertscore.js";
import { largest } from "../dist/support/collections.js";
import { readText } from "../dist/support/files.js";

const ROBERTA_BASE = { encoder: "FacebookAI/roberta-base", layer: 10, baseline: 0.814463 };

const golden = readText(fileURLToPath(new URL("../test/golden/bertscore.jsonl", import.meta.url)))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const engine = new Engine();
try {
  for (const [language, chosen] of [["en", ROBERTA_BASE], ["en"], ["zh"]]) {
    const { encoder, layer } = chosen ?? BERTSCORE_ENCODERS[language];
    const judge = await openBertScoreJudge(engine, { device: "cpu", ...chosen });
    const pairs = golden.filter((pair) => pair.language === language);
    const differences = await Promise.all(
      pairs.map(async ({ reference, predicted, rescaled }) => {
        const [[score]] = await judge.compare([reference], [predicted], { kind: "steps", language });
        return Math.abs(score - Math.max(0, rescaled[encoder]));
      }),
    );
    const worst = largest(differences).toExponential(0);
    console.log(`${encoder}, layer ${layer}: ${pairs.length} pairs, largest difference ${worst}`);
  }
} finally {
  await engine[Symbol.asyncDispose]();
}
