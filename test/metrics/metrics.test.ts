import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pathwayMetrics } from "../../src/index.ts";
import { estimateDifference, estimateMeans, resamplingUnit } from "../../src/metrics/bootstrap.ts";
import { firstDeparture } from "../../src/metrics/matching.ts";
import { ROOT, readJsonLines } from "../support/project.ts";

const SEEDED = { seed: 1, numRuns: 200 };
const matrices = fc
  .tuple(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 5 }))
  .chain(([rows, columns]) => {
    const row = fc.array(fc.constantFrom(0, 0.25, 0.5, 0.75, 1), { minLength: columns, maxLength: columns });
    return fc.array(row, { minLength: rows, maxLength: rows });
  });

test.each(readJsonLines(join(ROOT, "test/golden/metrics.jsonl")))("golden: $name", (golden) => {
  const metrics = pathwayMetrics(golden.scores, { gamma: golden.gamma, beta: golden.beta });
  for (const name of ["pccDtw", "pccOt", "pcsLnds"])
    expect(Math.abs(metrics[name] - golden[name])).toBeLessThan(1e-6);
  expect(metrics.deviations).toEqual(golden.deviations);
});

test("a reply with no steps scores the worst values", () => {
  expect(pathwayMetrics([[], []])).toMatchObject({
    pccDtw: 1,
    pccOt: 1,
    pcsLnds: 0,
    deviations: { omission: 2 },
  });
});

test("a mean rating that equals gamma matches, though rounding puts it a hair below", () => {
  expect(pathwayMetrics([[(4.6 - 1) / 4]], { gamma: 0.9 }).pcsLnds).toBe(1);
});

test("every metric lies from 0 to 1, and every reference step is accounted for once", () => {
  fc.assert(
    fc.property(matrices, (scores) => {
      const { pccDtw, pccOt, pcsLnds, deviations } = pathwayMetrics(scores);
      for (const value of [pccDtw, pccOt, pcsLnds]) expect(value >= 0 && value <= 1).toBe(true);
      const { omission, skipping, reversal } = deviations;
      expect(omission + skipping + reversal + pcsLnds * scores.length).toBeCloseTo(scores.length);
    }),
    SEEDED,
  );
});

test("pccDtw is the mean cost of one of the cheapest of all warping paths", () => {
  const pathsTo = (scores, i, j) => {
    if (i < 0 || j < 0) return [];
    const before =
      i + j === 0
        ? [{ cost: 0, cells: 0 }]
        : [
            [i - 1, j],
            [i, j - 1],
            [i - 1, j - 1],
          ].flatMap(([a, b]) => pathsTo(scores, a, b));
    return before.map(({ cost, cells }) => ({ cost: cost + 1 - scores[i][j], cells: cells + 1 }));
  };
  fc.assert(
    fc.property(matrices, (scores) => {
      const paths = pathsTo(scores, scores.length - 1, scores[0].length - 1);
      const least = Math.min(...paths.map(({ cost }) => cost));
      expect(paths.filter(({ cost }) => cost === least).map(({ cost, cells }) => cost / cells)).toContain(
        pathwayMetrics(scores).pccDtw,
      );
    }),
    SEEDED,
  );
});

test.each([
  [[0, 1, 2], undefined],
  [[0, 0, 3], undefined],
  [[0, null, 1], 1],
  [[1, 0, 2], 0],
  [[0, 2, 1], 1],
])("the matches %j first leave the pathway at %j", (matches, step) => {
  expect(firstDeparture(matches)).toBe(step);
});

describe("intervals", () => {
  const observed = (count, of) => Array.from({ length: count }, (_, index) => of(index));

  test("a share's interval is the binomial one, and the same every time", () => {
    const rows = observed(400, (index) => ({ values: { right: Number(index < 120) } }));
    const { value, interval } = estimateMeans(rows, ["right"]).right;
    const margin = 1.96 * Math.sqrt((0.3 * 0.7) / 400);
    expect(value).toBe(0.3);
    expect(interval).toEqual([expect.closeTo(0.3 - margin, 2), expect.closeTo(0.3 + margin, 2)]);
    expect(estimateMeans(rows, ["right"]).right.interval).toEqual(interval);
  });

  test("cases that share a guideline's fate count as that one guideline", () => {
    const rows = observed(400, (index) => ({ guideline: `g${index % 20}`, values: { right: index % 2 } }));
    expect(estimateMeans(rows, ["right"]).right.interval).toEqual([0.3, 0.7]);
  });

  test("a difference is as uncertain as its seeds and its cases together", () => {
    const sums = (totalOf) => ({ totals: observed(400, totalOf), weights: Array(400).fill(1) });
    const seeds = observed(25, (seed) => [sums((unit) => (unit % 2) + (seed % 5) / 10), sums(() => 0)]);
    const margin = 1.96 * Math.sqrt(0.25 / 400 + 0.02 / 25);
    expect(estimateDifference(seeds)).toEqual({
      value: expect.closeTo(0.7, 9),
      interval: [expect.closeTo(0.7 - margin, 2), expect.closeTo(0.7 + margin, 2)],
    });
  });

  test.each([
    [20, 40, "guideline"],
    [19, 20, "pathway"],
    [19, 19, "case"],
  ])("%i guidelines and %i pathways are resampled by %s", (guidelines, pathways, unit) => {
    const rows = observed(100, (index) => ({
      guideline: `g${index % guidelines}`,
      pathway: `p${index % pathways}`,
    }));
    expect(resamplingUnit(rows)).toBe(unit);
  });

  test("a measurement counts only the cases that have it, and one that none has is left out", () => {
    const rows = observed(50, (index) => ({ values: index === 0 ? { rare: 0.4 } : {} }));
    expect(estimateMeans(rows, ["rare", "absent"])).toEqual({
      rare: { value: 0.4, interval: [expect.closeTo(0.4), expect.closeTo(0.4)] },
    });
  });
});
