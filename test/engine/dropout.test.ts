import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { enginePython } from "../../src/engine/set-up.ts";
import { mean, unique } from "../../src/support/collections.ts";

test("the adapter's dropout zeroes its share of the inputs, independently, and scales up the rest", async () => {
  const script = join(import.meta.dirname, "support", "dropout.py");
  const outputs = JSON.parse((await promisify(execFile)(await enginePython(() => {}), [script])).stdout);
  expect(unique(outputs).sort()).toEqual([0, expect.closeTo(1 / 0.95, 6)]);
  const dropped = outputs.map((output) => Number(output === 0));
  expect(mean(dropped)).toBeCloseTo(0.05, 2);
  // Neighbours are decided by one random number.
  expect(mean(dropped.filter((_, place) => dropped[place - 1]))).toBeCloseTo(0.05, 1);
});
