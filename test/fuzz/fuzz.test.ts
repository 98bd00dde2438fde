import { test } from "vitest";
import { project } from "../support/project.ts";
import { fuzz, PARSERS } from "./parsers.ts";

test.each(PARSERS)("$name is read or refused, however it is spoilt", async (parser) => {
  const { write } = project();
  for (const sample of parser.samples) await parser.read(sample, write);
  await fuzz(parser, write, { seed: 1, numRuns: 100 });
});
