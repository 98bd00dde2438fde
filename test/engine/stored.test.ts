import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { report } from "../../src/index.ts";
import { dataIn } from "../report/support.ts";
import { exposedUnder, IS_POSIX } from "../support/faults.ts";
import { storedProject } from "./support/stored.ts";

// Never make these runs again: they stand for those that users have kept. `interrupted` is `trained`, stopped
// after five of its eight updates.

function numbersIn(adapter) {
  const bytes = readFileSync(`${adapter}/adapter_model.safetensors`);
  return [...new Float32Array(Uint8Array.from(bytes.subarray(8 + bytes.readUInt32LE())).buffer)];
}

test("a checkpoint stored in format 1 resumes to the weights of the run that was left alone", async () => {
  const { json, path, rows, env } = storedProject();
  const logged = rows("interrupted/steps.jsonl");
  const command =
    "train built --model hf:stored/model --settings interrupted/settings.yaml --out interrupted";
  await json(`${command} --device cpu`, { env, before: IS_POSIX ? "umask 0" : "" });
  expect(rows("interrupted/steps.jsonl").slice(0, -3)).toEqual(logged);
  const expected = numbersIn(path("trained/adapter")).map((weight) => expect.closeTo(weight, 3));
  expect(numbersIn(path("interrupted/adapter"))).toEqual(expected);
  if (IS_POSIX) expect(exposedUnder(path("interrupted/adapter"))).toEqual([]);
});

test("a training run stored in format 1 is reported whole", () => {
  const { path, read, rows } = storedProject();
  const { trainings } = dataIn(read(report({ runs: [path("trained")] }).file));
  expect(trainings).toMatchObject([
    { model: "stored/model", isFinished: true, steps: rows("trained/steps.jsonl") },
  ]);
});
