import type { Case } from "../benchmark/case.ts";
import { groupBy } from "../support/collections.ts";
import type { Random } from "../support/random.ts";
import { hasOutcome, nodeIdsOf, type Pathway, pathwaysOf } from "../tree/pathways.ts";
import type { Outcome, Tree } from "../tree/tree.ts";
import { isOnEdge } from "./patients.ts";
import { alternativesTo } from "./rivals.ts";

/** With more outcomes than this, options come from a sample, or the work would grow with their square. */
const MOST_CANDIDATES = 300;

/** Gives a patient's story all that its tree has to say about it. */
export class CaseMaker {
  readonly #tree: Tree;
  readonly #choices: number;
  readonly #rivals: readonly Tree[];
  readonly #pathways: Pathway<Outcome>[];
  readonly #byOutcome: Map<string, Pathway<Outcome>[]>;

  constructor(tree: Tree, choices: number, rivals: readonly Tree[] = []) {
    this.#tree = tree;
    this.#choices = choices;
    this.#rivals = rivals;
    this.#pathways = pathwaysOf(tree).filter(hasOutcome);
    this.#byOutcome = groupBy(this.#pathways, outcomeOf);
  }

  /** Options for a case, or for twins, who share theirs. Wrong ones are drawn as often as they are right, so
   *  that the options alone betray little. */
  optionsFor(leaves: readonly Outcome[], random: Random): string[] | undefined {
    const sample = (): Pathway<Outcome>[] =>
      Array.from({ length: MOST_CANDIDATES }, () => random.pick(this.#pathways));
    const candidates =
      this.#byOutcome.size > MOST_CANDIDATES ? groupBy(sample(), outcomeOf) : this.#byOutcome;
    const right = leaves.flatMap(({ outcome, acceptable }) => [outcome, ...acceptable]);
    const others = [...candidates].filter(([other]) => !right.includes(other));
    const wrong = random.shuffledByWeight(others, ([, ways]) => ways.length).map(([other]) => other);
    const options = [...new Set([...leaves.map(({ outcome }) => outcome), ...wrong])].slice(0, this.#choices);
    return options.length < 2 ? undefined : random.shuffled(options);
  }

  caseOf(
    pathway: Pathway<Outcome>,
    { id, vignette, facts }: Pick<Case, "id" | "vignette" | "facts">,
    options?: string[],
  ): Case {
    const { turns, leaf } = pathway;
    const alternatives = facts ? alternativesTo(pathway, facts, this.#rivals) : [];
    const tags = [
      ...(this.#tree.tags ?? []),
      ...(alternatives.length > 0 ? ["alternatives"] : []),
      ...(facts && isOnEdge(pathway, facts, this.#tree.variables) ? ["threshold"] : []),
      ...(Object.values(facts ?? {}).includes(null) ? ["unknown"] : []),
    ];
    return {
      id,
      vignette,
      question: this.#tree.question,
      options,
      pathway: turns.map(({ branch }) => branch.step),
      outcome: leaf.outcome,
      acceptable: unlessEmpty(leaf.acceptable),
      forbidden: unlessEmpty(leaf.forbidden),
      questions: turns.map(({ question }) => question.ask),
      alternatives: unlessEmpty(alternatives),
      facts,
      nodes: nodeIdsOf(pathway),
      language: this.#tree.language,
      tags: unlessEmpty(tags),
    };
  }
}

function outcomeOf({ leaf }: Pathway<Outcome>): string {
  return leaf.outcome;
}

function unlessEmpty<Item>(items: readonly Item[]): Item[] | undefined {
  return items.length > 0 ? [...items] : undefined;
}
