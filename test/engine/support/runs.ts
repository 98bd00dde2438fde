import { readFileSync } from "node:fs";
import { join } from "node:path";
import { flagOf } from "../../../src/support/schema.ts";
import { readJsonLines } from "../../support/project.ts";

export function casesOf(split, ages) {
  return ages.map((age) => ({
    id: `${split}-${age}`,
    vignette: `Zebedee is ${age} and feverish.`,
    options: ["Treat", "Wait"],
    pathway: ["Fever"],
    outcome: "Treat",
    split,
  }));
}

export const TRAINING = [
  ...casesOf("train", [20, 21, 22, 23, 24, 25]),
  { ...casesOf("train", [26])[0], vignette: "Long. ".repeat(2000) },
];
/** Enough for a random model to learn the one reply, and to get it right only some of the time when sampled. */
export const SETTINGS = {
  warmStart: "flow",
  sftSteps: 40,
  sftEpochs: 20,
  sftBatchSize: 2,
  sftLearningRate: 0.01,
  steps: 3,
  batchSize: 2,
  learningRate: 0.001,
  temperature: 0.7,
  maxNodes: 2,
  maxReplyTokens: 16,
  maxProposalTokens: 10,
  loraRank: 8,
  loraScale: 16,
  device: "cpu",
  validationCases: 1,
  validateEvery: 20,
};
export const flagsOf = (settings) =>
  Object.entries(settings).flatMap(([name, value]) => [flagOf(name), String(value)]);

export const weightsOf = (folder) =>
  readFileSync(join(folder, "adapter_model.safetensors")).toString("base64");
export const stepsOf = (run) =>
  readJsonLines(join(run, "steps.jsonl")).map(({ seconds: _, ...step }) => step);
