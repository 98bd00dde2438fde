import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { report } from "../../src/index.ts";
import { dataIn } from "../report/support.ts";
import { exposedUnder, IS_POSIX } from "../support/faults.ts";
import { storedProject } from "./support/stored.ts";

// Never make these runs again: they stand for those that users have kept. `interrupted` is `trained`, stopped
// after five of its eight updates. `resumed.safetensors` is where the other three lead under the present prompts,
// and is the only file to renew when one of those is reworded.

function numbersIn(file) {
  const bytes = readFileSync(file);
  return [...new Float32Array(Uint8Array.from(bytes.subarray(8 + bytes.readUInt32LE())).buffer)];
}

test("a checkpoint stored in format 1 resumes with its weights and its optimizer", async () => {
  const { json, path, rows, env } = storedProject();
  const logged = rows("interrupted/steps.jsonl");
  const command =
    "train built --model hf:stored/model --settings interrupted/settings.yaml --out interrupted";
  await json(`${command} --device cpu`, { env, before: IS_POSIX ? "umask 0" : "" });
  expect(rows("interrupted/steps.jsonl").slice(0, -3)).toEqual(logged);
  const expected = numbersIn(path("resumed.safetensors")).map((weight) => expect.closeTo(weight, 3));
  expect(numbersIn(path("interrupted/adapter/adapter_model.safetensors"))).toEqual(expected);
  if (IS_POSIX) expect(exposedUnder(path("interrupted/adapter"))).toEqual([]);
});

test("a training run stored in format 1 is reported whole", () => {
  const { path, read, rows } = storedProject();
  const { trainings } = dataIn(read(report({ runs: [path("trained")] }).file));
  expect(trainings).toMatchObject([
    { model: "stored/model", isFinished: true, steps: rows("trained/steps.jsonl") },
  ]);
});
