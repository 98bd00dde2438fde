import { ANY_VALUE, PLACEHOLDER, UNKNOWN_VALUE, type Verdict } from "../../../tree/tree.ts";
import { verdictOf } from "../../../tree/verdict.ts";
import { countVerdict } from "./answer.ts";
import { type Chart, type Entry, entriesOf, variablesIn } from "./chart.ts";
import { choiceTopics } from "./choice-topics.ts";
import { type Clause, clausesOf, merged, plain, wordsOf } from "./clause.ts";
import { isMeasurement, measurementTopics } from "./measurement-topics.ts";
import { contextOf, HISTORY, nameOf, type Topic, verdictFor } from "./topic.ts";
import { HEADS, keyOf, keysOf, LASTING } from "./words/classes.ts";

const PAST = keysOf("history bygone");
const UNDERGOING = keysOf("available perform give advise");
const BLOOD = keyOf("blood");
const IN_BLOOD = keysOf("glucose pressure potassium sodium calcium urea urate");
const TESTING = keysOf("measure blood level");

/** Everything that a patient with this chart can be asked about. */
export function topicsOf(chart: Chart): Topic[] {
  const entries = entriesOf(chart);
  const named = new Set(entries.filter((entry) => !isMeasurement(entry)).flatMap(namingWords));
  const ofVariables = entries.flatMap((entry): Topic[] => {
    const context = contextOf(entry, chart, named);
    const { domain } = entry.variable;
    if (domain.kind === "number" || isMeasurement(entry)) return measurementTopics(entry, chart, context);
    const own =
      domain.kind === "choice"
        ? choiceTopics(entry, domain.values, chart, context)
        : findingTopics(entry, context);
    return [...own, ...phraseTopics(entry, chart)];
  });
  const topics = [...ofVariables, ...stepTopics(chart, ofVariables, contextOf(undefined, chart, named))];
  return topics.filter(({ needs }) => needs.length > 0);
}

function namingWords({ variable: { label, domain } }: Entry): readonly string[] {
  const texts = domain.kind === "choice" ? domain.values.map(String) : [label];
  return texts.flatMap((text) => nameOf(text).needs);
}

/** A number in a name, as in "3 or more attacks", has to be in the question too. */
function hasNumbersOf(text: string, { quantities }: Clause): boolean {
  return JSON.stringify(quantities) === JSON.stringify(merged(clausesOf(text)).quantities);
}

/** What is true or false goes by its label. A wider or narrower question is settled by only one of the two. */
function findingTopics(entry: Entry, context: readonly string[]): Topic[] {
  const { label } = entry.variable;
  const name = nameOf(label, context);
  const words = wordsOf(label);
  const isPast =
    words.includes(HISTORY) && !words.some((word) => LASTING.has(word) || word === keyOf("family"));
  let verdict: Verdict = entry.exists ? "unknown" : "no";
  if (entry.exists && typeof entry.value === "boolean") verdict = verdictFor(entry.value);

  const topic = (needs: readonly string[], settles?: Verdict): Topic => ({
    ...name,
    needs,
    allows: new Set([...name.allows, ...TESTING, ...(isPast ? UNDERGOING : [])]),
    kind: settles ? "hint" : "finding",
    entry,
    answer(clause) {
      const isAboutTest = clause.words.some((word) => TESTING.has(word) && !name.allows.has(word));
      if (!hasNumbersOf(label, clause) || (isAboutTest && !clause.hasResult)) return undefined;
      if (isPast && !clause.words.some((word) => PAST.has(word))) return "unknown";
      return settles === undefined || settles === verdict ? verdict : "unknown";
    },
  });
  const clauses = clausesOf(label);
  const alternatives = clauses.flatMap(({ joiner, words: [first] }, index) =>
    joiner === "or" ? [first, clauses[index - 1]?.words.at(-1)] : [],
  );
  const head = name.needs.at(-1) ?? "";
  const hasHead =
    HEADS.has(head) &&
    name.needs.length > 1 &&
    !name.hasOr &&
    !name.isNegated &&
    !words.includes(keyOf("family"));
  // A list in the tree may shorten the label, as "a seizure" does "post-traumatic seizure".
  const shortened = entry.questions
    .flatMap(({ ask, test }) => ("of" in test ? clausesOf(ask) : []))
    .map((clause) => name.needs.filter((word) => clause.words.includes(word)))
    .filter((words) => clauses.length === 1 && words.includes(head) && !HEADS.has(head));
  // Elsewhere "blood" only says where a level is measured.
  const isBleeding = words.includes(BLOOD) && !words.some((word) => IN_BLOOD.has(word));
  const needs = isBleeding ? [...name.needs, BLOOD] : name.needs;
  const ever = topic([...needs, keyOf("anytime")], "yes");
  return [
    topic(needs),
    ...shortened.map((words) => topic(words)),
    ...alternatives.map((other) =>
      topic(
        name.needs.filter((word) => word !== other),
        "no",
      ),
    ),
    { ...ever, allows: new Set([...ever.allows, HISTORY]) },
    ...(hasHead ? [topic([head], "yes")] : []),
  ];
}

/** A phrase for vignettes is false of a patient with another value, and true of one whose vignette holds it. */
function phraseTopics(entry: Entry, { vignette }: Chart): Topic[] {
  return entry.variable.say.flatMap(({ text: phrase, value }): Topic[] => {
    if (value === ANY_VALUE || value === UNKNOWN_VALUE || phrase.search(PLACEHOLDER) >= 0) return [];
    const name = nameOf(phrase);
    if (clausesOf(phrase).length > 1) return [];
    const isOther = entry.value !== undefined && entry.value !== null && String(entry.value) !== value;
    const otherwise = plain(vignette).includes(plain(phrase)) ? "yes" : "unknown";
    const needs = [...name.needs, ...wordsOf(phrase).filter((word) => word === HISTORY)];
    const answer: Topic["answer"] = (clause) =>
      hasNumbersOf(phrase, clause) ? (isOther ? "no" : otherwise) : undefined;
    return [{ ...name, needs, kind: "hint", entry, answer }];
  });
}

/** The tree's own words for a test: "fever" for 38 °C or more, or "risk factors" for a list to be counted. */
function stepTopics(chart: Chart, ofVariables: readonly Topic[], context: readonly string[]): Topic[] {
  const { facts, variables } = chart;
  return chart.questions.flatMap(({ ask, branches, test }) => {
    const [only, ...others] = variablesIn(test);
    const labelled = others.length === 0 ? ofVariables.find(({ entry }) => entry?.name === only) : undefined;
    const beside = [...(labelled?.allows ?? [])].filter(
      (word) => labelled?.kind === "choice" || (labelled?.kind === "finding" && !TESTING.has(word)),
    );
    // The step for "no" may say more than the test does, unless it only says "normal".
    const steps = branches.filter(
      ({ verdict, step }) =>
        verdict === "yes" || (verdict === "no" && wordsOf(step).includes(keyOf("abnormal"))),
    );
    return [{ step: ask, verdict: "yes" }, ...steps].flatMap(({ step: text, verdict: meant }): Topic[] => {
      const clauses = clausesOf(text);
      const name = nameOf(text, [...context, ...beside]);
      const [count] = merged(clauses).quantities;
      const isTally = "of" in test && count?.low === test.atLeast && count.unit === undefined;
      // A list is better read part by part, and a threshold by the doctor's own number.
      if ((clauses.length > 1 && labelled?.kind !== "finding") || (count && !isTally)) return [];
      // "Needs a lower dose" is the guideline's verdict, and no fact about the patient.
      if (wordsOf(text).includes(keyOf("advise")) && labelled?.kind !== "finding") return [];
      const answer = ({ quantities: [asked] }: Clause): Verdict | undefined => {
        const verdict = verdictOf(test, facts, variables);
        if (!isTally)
          return asked ? undefined : verdict === "unknown" ? verdict : verdictFor(verdict === meant);
        const parts = test.of.map((part) => verdictOf(part, facts, variables));
        return asked?.unit ? undefined : countVerdict(parts, asked ?? { ...count, low: 1 });
      };
      return [{ ...name, kind: "step", entry: labelled?.entry, answer }];
    });
  });
}
