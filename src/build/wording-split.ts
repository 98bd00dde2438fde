import { type Case, patientKeyOf, type Split } from "../benchmark/case.ts";
import { groupBy, sum, unique } from "../support/collections.ts";
import { present } from "../support/errors.ts";
import { Random } from "../support/random.ts";
import { wordsOf } from "../tree/giveaways.ts";
import type { Comparison, Facts, Tree, Variable } from "../tree/tree.ts";
import { distinctValues } from "../tree/values.ts";
import { comparisonsIn, holds } from "../tree/verdict.ts";
import { Dealer, type Shares } from "./dealer.ts";
import { edgeValues } from "./patients.ts";
import { rivalsOf } from "./rivals.ts";
import { VignetteWriter } from "./vignette.ts";
import { WORDINGS } from "./wording.ts";

/** A range can hold billions of values, so a sample of each stretch stands for it. */
const DRAWS_PER_STRETCH = 200;

/** A variable with too few phrases, or too few values between two thresholds, for each split to have its own. */
export interface Shortage {
  tree: string;
  variable: string;
  lacks: "phrases" | "values";
}

/** A variable's values, in groups that every test treats alike. */
type Regions = (value: number) => readonly number[];

/** Gives each split phrases and numbers of its own. Other splits sort finished cases; this one shapes them. */
export class WordingSplit {
  readonly shortages: Shortage[] = [];
  readonly #shares: Shares;
  readonly #dealer: Dealer;
  readonly #regions = new Map<Variable, Regions>();
  readonly #cases: Record<Split, number> = { train: 0, test: 0, validation: 0 };

  constructor(trees: readonly Tree[], shares: Shares, seed: number) {
    this.#shares = shares;
    const random = new Random(seed, "wording");
    this.#dealer = new Dealer(shares, random);
    // Only the values around a threshold can show a learner where it lies, so training keeps them.
    for (const tree of trees)
      for (const [name, value] of edgesOf(tree)) this.#dealer.claim(numberKey(name, value), "train");
    for (const { measured, present, absent, unknown, asides } of Object.values(WORDINGS))
      for (const stock of [measured, present, absent, unknown, asides])
        this.#dealer.deal(stock.map(phraseKey));

    for (const tree of trees) {
      const comparisons = groupBy(
        [tree, ...rivalsOf(tree, trees)].flatMap(comparisonsOf),
        (one) => one.variable,
      );
      for (const [name, variable] of tree.variables) {
        const enough = {
          phrases: this.#dealPhrases(variable),
          values: this.#dealValues(name, variable, comparisons.get(name) ?? [], random),
        };
        for (const lacks of ["phrases", "values"] as const)
          if (!enough[lacks]) this.shortages.push({ tree: tree.title, variable: name, lacks });
      }
    }
  }

  get splits(): readonly Split[] {
    return this.#dealer.splits;
  }

  /** Of these splits, the one that is furthest behind its share of the cases. */
  neediest(splits: readonly Split[]): Split {
    const total = sum(Object.values(this.#cases)) + 1;
    const needOf = (split: Split): number => this.#shares[split] * total - this.#cases[split];
    return present(splits.toSorted((a, b) => needOf(b) - needOf(a))[0]);
  }

  /** Counts a case in its split, unless its patient is in another. */
  admit(patient: Pick<Case, "facts" | "vignette">, split: Split): boolean {
    const isAdmitted = this.#dealer.claim(`patient ${patientKeyOf(patient)}`, split);
    this.#cases[split] += Number(isAdmitted);
    return isAdmitted;
  }

  writerFor(tree: Tree, split: Split): VignetteWriter {
    return new VignetteWriter(tree, (phrase) => this.#dealer.ownerOf(phraseKey(phrase)) === split);
  }

  /** The same patient as far as any test can tell, in the split's own numbers. */
  renumbered(facts: Facts, { variables }: Tree, split: Split, random: Random): Facts {
    return Object.fromEntries(
      Object.entries(facts).map(([name, value]) => {
        const isOurs = (one: number): boolean => this.#dealer.ownerOf(numberKey(name, one)) === split;
        const regionOf = this.#regions.get(present(variables.get(name)));
        if (!regionOf || typeof value !== "number" || isOurs(value)) return [name, value];
        const ours = regionOf(value).filter(isOurs);
        return [name, ours.length > 0 ? random.pick(ours) : value];
      }),
    );
  }

  #dealPhrases({ say }: Variable): boolean {
    const lists = [...groupBy(say, ({ value }) => value).values()];
    return lists.map((list) => this.#dealer.deal(list.map(({ text }) => phraseKey(text)))).every(Boolean);
  }

  #dealValues(name: string, variable: Variable, comparisons: readonly Comparison[], random: Random): boolean {
    const { domain } = variable;
    if (domain.kind !== "number") return true;
    const cuts = comparisons.flatMap(({ values }) => values);
    const drawn = Array.from({ length: DRAWS_PER_STRETCH }, () => distinctValues(domain, cuts, random));
    const verdictsOn = (value: number): string => comparisons.map((one) => holds(one, value)).join();
    const regions = groupBy(unique(drawn.flat().map(Number)), verdictsOn);
    this.#regions.set(variable, (value) => regions.get(verdictsOn(value)) ?? []);
    return [...regions.values()]
      .map((region) => this.#dealer.deal(region.map((value) => numberKey(name, value))))
      .every(Boolean);
  }
}

function phraseKey(phrase: string): string {
  return `phrase ${wordsOf(phrase).join(" ")}`;
}

/** A variable is known by its name in every tree, so an age that one holds out is not taught by another. */
function numberKey(name: string, value: number): string {
  return `number ${name} ${value}`;
}

function comparisonsOf({ nodes, variables }: Tree): Comparison[] {
  const tests = [...nodes.values()].flatMap((node) => (node.kind === "question" && node.test) || []);
  return [...tests, ...[...variables.values()].flatMap(({ when }) => when ?? [])].flatMap(comparisonsIn);
}

function edgesOf(tree: Tree): [string, number][] {
  return comparisonsOf(tree).flatMap((comparison) =>
    edgeValues(comparison, tree.variables).map((value): [string, number] => [comparison.variable, value]),
  );
}
