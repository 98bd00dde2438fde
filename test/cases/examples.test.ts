import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { EXAMPLES, project } from "../support/project.ts";
import { follow } from "../tree/oracle.ts";

const NAMES = readdirSync(EXAMPLES).filter((name) => /\.(md|yaml)$/.test(name));
const read = (name) => readFileSync(join(EXAMPLES, name), "utf8");

test.each(NAMES)("%s says at its top that it is not advice", (name) => {
  expect(read(name).slice(0, 200)).toMatch(/not medical advice|不构成医疗建议/);
});

test("the examples give at least 60 pathways, some deep, in both languages", async () => {
  const { json, rows } = project();
  await json("cases --out out", { more: [EXAMPLES] });
  const cases = rows("out/cases.jsonl");
  expect(new Set(cases.map(({ pathway }) => pathway.join())).size).toBeGreaterThanOrEqual(60);
  expect(
    new Set(cases.filter(({ pathway }) => pathway.length >= 6).map(({ tree }) => tree)).size,
  ).toBeGreaterThanOrEqual(3);
  expect(new Set(cases.map(({ language }) => language))).toEqual(new Set(["en", "zh"]));
  expect(await json("check out")).toMatchObject({ ok: true, cases: cases.length });
});

test.each(NAMES.filter((name) => name.endsWith(".yaml")))(
  "the cases of %s follow it, cover its thresholds and give nothing away",
  async (name) => {
    const { json, rows } = project();
    await json("cases --out out", { more: [join(EXAMPLES, name)] });
    const [tree, cases] = [parse(read(name)), rows("out/cases.jsonl")];
    const giveaways = cases
      .flatMap(({ pathway, outcome }) => [...pathway, outcome])
      .map((text) => text.toLowerCase());
    for (const { facts, nodes, pathway, outcome, vignette } of cases) {
      expect(follow(tree, facts)).toEqual({ nodes, pathway, outcome });
      expect(giveaways.filter((text) => vignette.toLowerCase().includes(text))).toEqual([]);
    }
    expect(new Set(cases.map(({ vignette }) => vignette)).size).toBe(cases.length);

    const comparisonsIn = (test) => (test.all ?? test.any ?? test.of)?.flatMap(comparisonsIn) ?? [test];
    for (const [id, { test, ifNo }] of Object.entries(tree.nodes)) {
      // No case is made on the side where the guideline is silent.
      if (tree.nodes[ifNo?.next]?.notCovered) continue;
      for (const { variable, value } of test ? comparisonsIn(test) : []) {
        const { range, step = 1 } = tree.variables[variable];
        if (!range) continue;
        const seen = cases.filter(({ nodes }) => nodes.includes(id)).map(({ facts }) => facts[variable]);
        const around = [-step, 0, step].map((offset) => Number((value + offset).toFixed(1)));
        expect(
          around.filter((one) => !seen.includes(one)),
          `${variable} at ${id}`,
        ).toEqual([]);
      }
    }
  },
);
