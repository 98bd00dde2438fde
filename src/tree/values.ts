import { unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import type { Random } from "../support/random.ts";
import type { Domain, Value } from "./tree.ts";

export type NumberDomain = Extract<Domain, { kind: "number" }>;

const MOST_DECIMALS = 10;

/** The digits after the point that the finest of these numbers needs. */
export function decimalsOf(numbers: readonly number[]): number {
  let decimals = 0;
  const needsMore = (value: number): boolean => Number(value.toFixed(decimals)) !== value;
  while (decimals < MOST_DECIMALS && numbers.some(needsMore)) decimals++;
  return decimals;
}

/** Values are the multiples of `step`. Rounding keeps 3 × 0.1 from landing beside 0.3. */
function valueAt({ step }: NumberDomain, index: number): number {
  return Number((index * step).toFixed(decimalsOf([step])));
}

function indexAbove(domain: NumberDomain, value: number): number {
  const nearest = Math.round(value / domain.step);
  return valueAt(domain, nearest) > value ? nearest : nearest + 1;
}

function indexBelow(domain: NumberDomain, value: number): number {
  return -indexAbove(domain, -value);
}

/** A threshold and the nearest value on each side of it, as far as they are in range. */
export function valuesAround(domain: NumberDomain, threshold: number): number[] {
  const beside = [indexBelow(domain, threshold), indexAbove(domain, threshold)];
  return [threshold, ...beside.map((index) => valueAt(domain, index))].filter(
    (value) => value >= domain.min && value <= domain.max,
  );
}

/** One random value from each stretch that the thresholds cut the domain into, so between them they give
 *  every result that those thresholds can. Wider stretches tend to come first. */
export function distinctValues(domain: Domain, thresholds: readonly Value[], random: Random): Value[] {
  if (domain.kind !== "number") return random.shuffled(domain.values);
  const cuts = unique([domain.min, domain.max, ...thresholds.map(Number)])
    .filter((cut) => cut >= domain.min && cut <= domain.max)
    .sort((a, b) => a - b);
  const stretches = cuts.map((value) => ({ value, width: 1 }));
  for (const [index, cut] of cuts.slice(1).entries()) {
    const first = indexAbove(domain, present(cuts[index]));
    const width = indexBelow(domain, cut) - first + 1;
    if (width > 0) stretches.push({ value: valueAt(domain, first + random.below(width)), width });
  }
  return random.shuffledByWeight(stretches, ({ width }) => width).map(({ value }) => value);
}
