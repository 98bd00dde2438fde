import { atomsOf, units } from "./lexicon.ts";
import { normalise } from "./normalise.ts";
import { exactly, inUnitOf } from "./quantity.ts";
import type { Unit } from "./words/units.ts";

interface Amount {
  value: number;
  unit: Unit;
  text: string;
  start: number;
}

const LONGEST_UNIT = 30;

/** `text` with each amount that equals one of the reference's in another unit written as the reference has it.
 *  An entailment model cannot convert, and takes "48 hours" to contradict "2 days". */
export function inUnitsOf(reference: string, text: string): string {
  const wanted = amountsIn(normalise(reference));
  const plain = normalise(text);
  const restated = amountsIn(plain).reduceRight((result, amount) => {
    const same = wanted.find((other) => other.value !== amount.value && areEqual(other, amount));
    const end = amount.start + amount.text.length;
    return same ? result.slice(0, amount.start) + same.text + result.slice(end) : result;
  }, plain);
  return restated === plain ? text : restated;
}

function amountsIn(plain: string): Amount[] {
  return [...plain.matchAll(/\d+(?:\.\d+)?/g)].flatMap(({ 0: digits, index: start }) => {
    const after = start + digits.length;
    const atoms = atomsOf(plain.slice(after, after + LONGEST_UNIT));
    const unit = units.match(atoms, 0);
    if (!unit) return [];
    const end = atoms
      .slice(0, unit.length)
      .reduce((at, atom) => plain.indexOf(atom, at) + atom.length, after);
    return { value: Number(digits), unit: unit.value, text: plain.slice(start, end), start };
  });
}

function areEqual(first: Amount, second: Amount): boolean {
  if (first.unit.dimension !== second.unit.dimension) return false;
  return inUnitOf(exactly(first.value, first.unit), exactly(second.value, second.unit)).low === first.value;
}
