import type { Verdict } from "../../../tree/tree.ts";
import type { Chart, Entry } from "./chart.ts";
import { type Clause, clausesOf, isNegated, merged, PERIOD, WINDOW } from "./clause.ts";
import { COMPANIONS, EMPTY, keyOf, keysOf, LASTING, SOFT, SOFT_FOR_MEASUREMENTS } from "./words/classes.ts";

/** One way to name something that the patient can be asked about. */
export interface Name {
  /** The words that a clause has to hold. */
  needs: readonly string[];
  /** The other words that it may hold. Any word beyond these makes it a question about something else. */
  allows: ReadonlySet<string>;
  /** Whether the name is itself a denial, as "unable to walk" is. */
  isNegated: boolean;
  hasOr: boolean;
}

/** Where several topics fit a clause, the first of these kinds wins. A `step` is the tree's own wording of a
 *  test, and a `hint` settles a question only one way. */
export const KINDS = ["measurement", "finding", "choice", "step", "hint"] as const;

export interface Topic extends Name {
  kind: (typeof KINDS)[number];
  /** The variable, where the topic is about one alone. */
  entry?: Entry;
  /** The answer to a clause that names this, its negation aside. Nothing, if the clause does not fit after all. */
  answer(clause: Clause): Verdict | "value" | undefined;
}

export function verdictFor(holds: boolean): Verdict {
  return holds ? "yes" : "no";
}

export const HISTORY = keyOf("history");
export const AVAILABLE = keyOf("available");
const IMPLIED = keysOf(
  "history give drug ability advise start perform manage best predicted share percent puff admit suspect try",
);
const NARROWING = keysOf("acute chronic severe mild high low child pregnant fever");

/** Reads a label, a value or a step as a name. `context` holds more words that may stand beside it. */
export function nameOf(text: string, context: Iterable<string> = []): Name {
  const clauses = clausesOf(text);
  const whole = merged(clauses);
  const said = whole.words.filter((word) => !EMPTY.has(word));
  const firm = said.filter((word) => !SOFT.has(word) && !word.startsWith(PERIOD) && word !== "window");
  const telling = firm.filter((word) => !IMPLIED.has(word));
  const needs = [telling, firm, said].find((words) => words.length > 0) ?? [];
  const allows = new Set([
    ...said,
    ...said.map((word) => word.replace(WINDOW, PERIOD)),
    ...context,
    ...whole.words.flatMap((word) => [...(COMPANIONS.get(word) ?? [])]),
    ...[...SOFT].filter((word) => !SOFT_FOR_MEASUREMENTS.has(word)),
    ...(said.some((word) => LASTING.has(word)) ? [HISTORY] : []),
  ]);
  const hasOr = clauses.some(({ joiner }) => joiner === "or" || joiner === "list");
  return { needs: [...new Set(needs)], allows, isNegated: isNegated(whole), hasOr };
}

/** Whether a clause holds a word that a name needs. "Recently" or "a year" will do for "in the past year". */
export function holdsWord(words: readonly string[], needed: string): boolean {
  const standIns = needed.startsWith(WINDOW) ? [keyOf("recent"), needed.replace(WINDOW, PERIOD)] : [];
  return [needed, ...standIns].some((word) => words.includes(word));
}

/** The words of the visit's title, and of the tree's questions about a variable, less those that name other things. */
export function contextOf(entry: Entry | undefined, chart: Chart, named: ReadonlySet<string>): string[] {
  const title = merged(clausesOf(chart.title)).words.filter((word) => !NARROWING.has(word));
  const asked = (entry?.questions ?? []).flatMap(({ ask, test }) => {
    const clauses = clausesOf(ask);
    if (!("of" in test)) return entry?.variable.domain.kind === "choice" ? [] : merged(clauses).words;
    const { needs } = nameOf(entry?.variable.label ?? "");
    return clauses
      .filter(({ words }) => needs.some((word) => words.includes(word)))
      .flatMap(({ words }) => words);
  });
  const isOwn = entry?.questions.some(({ test }) => !("of" in test));
  const isAfterInjury = title.includes(keyOf("injury"));
  const setting = isAfterInjury ? [...title, keyOf("hit")] : title;
  return [...setting, ...asked.filter((word) => isOwn || !named.has(word))];
}

/** The answer to "has it been measured?". */
export function availabilityOf({ value }: Entry): Verdict {
  return value === undefined ? "unknown" : verdictFor(value !== null);
}
