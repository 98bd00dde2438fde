import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { agreementOf, bestGamma } from "../../src/metrics/agreement.ts";
import { concordance, correlation } from "../../src/metrics/correlation.ts";
import { ROOT, readJsonLines } from "../support/project.ts";

test.each(readJsonLines(join(ROOT, "test/golden/correlations.jsonl")))(
  "the statistics are SciPy's on tied series %#",
  ({ series, ...expected }) => {
    const found = { ...correlation(series[0], series[1]), w: concordance(series) };
    for (const [name, value] of Object.entries(expected)) expect(found[name], name).toBeCloseTo(value, 12);
  },
);

test("tau-b is what counting every pair gives", () => {
  const value = fc.constantFrom(-1, -0, 0, 0.1, 0.5, 2);
  fc.assert(
    fc.property(fc.array(fc.tuple(value, value), { maxLength: 40 }), (points) => {
      const signs = points.flatMap(([x, y]) => points.map(([u, v]) => [Math.sign(x - u), Math.sign(y - v)]));
      const total = (of) => signs.reduce((sum, pair) => sum + of(pair), 0);
      const tau = total(([x, y]) => x * y) / Math.sqrt(total(([x]) => x * x) * total(([, y]) => y * y));
      const found = correlation(...[0, 1].map((axis) => points.map((point) => point[axis])));
      if (Number.isNaN(tau)) expect(found).toBeUndefined();
      else expect(found.kendall).toBeCloseTo(tau, 12);
    }),
    { seed: 1 },
  );
});

test("a series that never varies has no correlation, though its mean is inexact", () => {
  const series = [Array(3).fill(0.1), [1, 2, 3]];
  expect(correlation(...series)).toBeUndefined();
  expect(concordance(series)).toBeUndefined();
});

test("agreement follows the table of decisions", () => {
  const cell = (count, isMatch, isAccepted) => Array(count).fill({ isMatch, isAccepted });
  const table = [cell(20, true, true), cell(5, true, false), cell(10, false, true), cell(15, false, false)];
  expect(agreementOf(table.flat())).toMatchObject({
    agreement: { value: 0.7 },
    kappa: 0.4,
    precision: 20 / 30,
    recall: 0.8,
    falseAcceptance: 0.4,
    f1: 40 / 55,
  });
  expect(agreementOf(cell(3, false, false))).toEqual({
    agreement: { value: 1, interval: [1, 1] },
    falseAcceptance: 0,
  });
});

test("the best gamma is the middle of the gap between matches and the rest", () => {
  const pairs = (isMatch, ...scores) => scores.map((score) => ({ isMatch, score }));
  expect(bestGamma([...pairs(true, 0.8, 0.9), ...pairs(false, 0, 0.39)])).toEqual({
    gamma: 0.6,
    f1: 1,
    stable: [0.4, 0.8],
  });
  expect(bestGamma([...pairs(true, 1), ...pairs(false, 0.98)]).stable).toEqual([0.99, 1]);
  expect(bestGamma(pairs(true, 0.3, 0.9))).toBeUndefined();
  expect(bestGamma(pairs(false, 0.3, 0.9))).toBeUndefined();
});
