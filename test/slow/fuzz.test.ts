import { test } from "vitest";
import { fuzz, PARSERS, repetitions, survive } from "../fuzz/parsers.ts";
import { project } from "../support/project.ts";

test.each(PARSERS)("$name is read or refused, however it is spoilt", async (parser) => {
  await fuzz(parser, project().write, { seed: 2, numRuns: 3000 });
});

test.each(PARSERS)("$name is read or refused, however it repeats itself", async (parser) => {
  const { write } = project();
  for (const text of repetitions(parser, 50_000)) await survive(parser, text, write);
});
