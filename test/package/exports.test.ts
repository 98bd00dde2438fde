import { expect, test } from "vitest";
import * as library from "../../src/index.ts";

test("the library exports these values, and no others", () => {
  expect(new Set(Object.keys(library))).toEqual(
    new Set([
      ...["readDocument", "build", "check", "makeCases", "convert", "review"],
      ...["evaluate", "ask", "audit", "report", "train", "experiment", "demo", "doctor"],
      ...["pathwayMetrics", "guiderRewards", "parseReply", "wordMatcher", "clinicalMatcher", "STRATEGIES"],
      ...["InputError", "StoppedError"],
    ]),
  );
});
