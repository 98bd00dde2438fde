// Fits the local judge's weights on the tuning pairs, and prints them for src/judge/evidence.ts.
import { Engine } from "../dist/engine/engine.js";
import { chanceOfMatch } from "../dist/judge/evidence.js";
import { readRow } from "../dist/judge/local.js";
import { pairOf, tableOf } from "../dist/judge/pair.js";
import { openReaders } from "../dist/judge/readers.js";
import { mean } from "../dist/support/collections.js";
import { otherStepLabels, tuningLabels } from "./judge-sets.js";

const ROUNDS = 3000;
const RATE = 0.05;
const MOMENTUM = 0.98;
const DECAY = 1e-4;

const engine = new Engine();
const readers = await openReaders(engine, { device: "auto" });
const read = await Promise.all(
  [...tuningLabels(), ...otherStepLabels()].map(async ({ reference, predicted, isMatch }) => {
    const [{ evidence }] = await readRow(tableOf([reference], [predicted], pairOf)[0], readers, "steps");
    return { evidence, isMatch };
  }),
);
await engine[Symbol.asyncDispose]();

const examples = read.filter(({ evidence }) => evidence);
const weights = Object.fromEntries(Object.keys(examples[0].evidence).map((name) => [name, 0]));
const speeds = { ...weights };
for (let round = 0; round < ROUNDS; round++) {
  const errors = examples.map(({ evidence, isMatch }) => chanceOfMatch(evidence, weights) - isMatch);
  for (const name in weights) {
    const slope = mean(examples.map(({ evidence }, index) => errors[index] * evidence[name]));
    speeds[name] = MOMENTUM * speeds[name] + slope + DECAY * weights[name];
    weights[name] -= RATE * speeds[name];
  }
}
for (const name in weights) console.log(`  ${name}: ${weights[name].toFixed(2)},`);
