// What a local model scores on a benchmark's test split when it sees the options and no patient or question, and how
// many of its tokens the cases take. Its answer is the letter that it finds likeliest after "Answer:".
// usage: node bench/options-only.js BENCHMARK [MODEL]
import { readBenchmark } from "../dist/benchmark/read.js";
import { Engine } from "../dist/engine/engine.js";
import { describeModel, loadModel } from "../dist/engine/open.js";
import { letterOf, policyPrompt, writeReply } from "../dist/flow/prompt.js";
import { chunks, groupBy, mean } from "../dist/support/collections.js";

const ROWS_PER_BATCH = 8;

const [path, source = "HuggingFaceTB/SmolLM2-135M-Instruct"] = process.argv.slice(2);
const { cases } = await readBenchmark(path);
const engine = new Engine();
try {
  const known = await describeModel(engine, { source });
  console.table(lengthsOf(known.tokenizer));
  const { model } = await loadModel(engine, known, { kind: "causal", precision: "float32" });
  const tested = cases.filter(({ split, options }) => split === "test" && options);
  const byOptions = groupBy(tested, ({ options }) => options.join("\n"));
  const answers = [];
  for (const batch of chunks([...byOptions.values()], ROWS_PER_BATCH)) {
    const picks = await likeliest(
      model,
      known.tokenizer,
      batch.map(([first]) => first),
    );
    for (const [index, alike] of batch.entries())
      for (const { options, outcome } of alike)
        answers.push({ letter: letterOf(picks[index]), isRight: options[picks[index]] === outcome });
  }
  const letters = [...groupBy(answers, ({ letter }) => letter)].map(
    ([letter, { length }]) => `${letter} ${length}`,
  );
  const accuracy = mean(answers.map(({ isRight }) => Number(isRight)));
  console.log(
    `Accuracy ${accuracy.toFixed(3)} on ${answers.length} cases. Answers: ${letters.sort().join(", ")}.`,
  );
} finally {
  await engine[Symbol.asyncDispose]();
}

function tokensOf(tokenizer, text) {
  return tokenizer.reply(text).slice(0, -1);
}

function promptOf(tokenizer, presentation) {
  return tokenizer.prompt([{ role: "user", content: policyPrompt(presentation) }]);
}

function lengthsOf(tokenizer) {
  const replyOf = ({ language, pathway, outcome }) =>
    writeReply(language, { steps: pathway, answer: outcome });
  const texts = {
    vignette: cases.map(({ vignette }) => tokensOf(tokenizer, vignette)),
    step: cases.flatMap(({ pathway = [] }) => pathway.map((step) => tokensOf(tokenizer, step))),
    prompt: cases.map((one) => promptOf(tokenizer, one)),
    "reply with a flow": cases.map((one) => tokenizer.reply(replyOf(one))),
  };
  return Object.fromEntries(
    Object.entries(texts).map(([name, all]) => {
      const lengths = all.map(({ length }) => length).sort((a, b) => a - b);
      return [name, { mean: Number(mean(lengths).toFixed(1)), least: lengths[0], most: lengths.at(-1) }];
    }),
  );
}

async function likeliest(model, tokenizer, batch) {
  const rows = batch.map(({ options, language }) => [
    ...promptOf(tokenizer, { vignette: "Not given.", options, language }),
    ...tokensOf(tokenizer, writeReply(language, { answer: "" }).trimEnd()),
  ]);
  // The chat template's opening is computed once for the batch.
  const differs = rows[0].findIndex((token, index) => rows.some((row) => row[index] !== token));
  const shared = differs === -1 ? rows[0].length - 1 : differs;
  let end = shared - 1;
  const chances = await engine.call("forward", {
    model,
    segments: [
      { tokens: rows[0].slice(0, shared), parent: null },
      ...rows.map((row) => ({ tokens: row.slice(shared), parent: 0 })),
    ],
    slots: rows.map(({ length }) => (end += length - shared)),
    temperatures: rows.map(() => 1),
    picks: batch.flatMap(({ options }, row) =>
      options.map((_, place) => [row, tokensOf(tokenizer, ` ${letterOf(place)}`)[0]]),
    ),
    adapter: "default",
    keepGraph: false,
  });
  return batch.map(({ options }) => {
    const own = chances.splice(0, options.length);
    return own.indexOf(Math.max(...own));
  });
}
