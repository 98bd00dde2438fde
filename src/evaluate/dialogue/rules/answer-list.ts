import type { Quantity } from "../../../judge/quantity.ts";
import { present } from "../../../support/errors.ts";
import { type Answer, atLeast, combined, denied, entriesIn, UNREAD } from "./answer.ts";
import { answerClause } from "./answer-clause.ts";
import { type Clause, type Joiner, merged, WINDOW } from "./clause.ts";
import { HISTORY, type Topic } from "./topic.ts";
import { EMPTY, FRAMES, LEADING_FRAMES, SOFT } from "./words/classes.ts";

/** One thing that a question asks about, with its answer if it was understood. */
interface Member {
  clause: Clause;
  answer?: Answer;
}

const MOST_CLAUSES = 16;
const MOST_CLAUSES_IN_A_NAME = 4;
/** A finding that the chart lacks may stand in a list, if it is too short to hide a condition on the rest. */
const MOST_WORDS_OF_A_STRANGER = 3;

/** Answers clauses joined by "and" and "or" or, given a `count`, says whether so many of them hold. */
export function answerList(
  clauses: readonly Clause[],
  topics: readonly Topic[],
  { count, earlier = [] }: { count?: Quantity; earlier?: readonly string[] } = {},
): Answer | undefined {
  if (clauses.length > MOST_CLAUSES) return undefined;
  const members = membersOf(withSharedFrames(clauses), topics, earlier, count !== undefined);
  const understood = members.flatMap(({ answer }) => answer ?? []);
  if (understood.length === 0) return undefined;
  const joiners = joinersOf(members);
  const isHarmless = ({ clause, answer }: Member, index: number): boolean =>
    answer !== undefined ||
    (isStranger(clause, understood) && (count !== undefined || joiners[Math.max(1, index)] !== "comma"));
  if (!members.every(isHarmless)) return undefined;

  const answers = members.map(({ answer }): Answer => answer ?? UNREAD);
  if (count) return combined(answers, count);
  if (isDeniedAsAWhole(members)) {
    const denials = answers.map((answer, index) => (index === 0 ? answer : denied(answer)));
    return combined(denials, atLeast(denials.length));
  }
  const result = joined(
    members.map(({ clause }, index) => ({
      ...clause,
      joiner: joiners[index],
      answer: present(answers[index]),
    })),
  );
  return { ...result, wantsValue: result.wantsValue || offersEveryValue(answers, joiners) };
}

/** In "a family history of stroke or diabetes", the diabetes is the family's too. */
function withSharedFrames(clauses: readonly Clause[]): Clause[] {
  let shared: readonly string[] = [];
  return clauses.map((clause) => {
    const said = clause.words.filter(
      (word) => LEADING_FRAMES.has(word) || !(EMPTY.has(word) || SOFT.has(word)),
    );
    const end = said.findIndex((word) => !LEADING_FRAMES.has(word) && !word.startsWith(WINDOW));
    const own = said.slice(0, end < 0 ? undefined : end);
    const inherits = !clause.hasVerb && own.length === 0;
    if (!inherits) shared = own;
    // A number has no history: "a history of stroke, or age over 75".
    const inherited = shared.filter((word) => word !== HISTORY || clause.quantities.length === 0);
    return inherits ? { ...clause, words: [...inherited, ...clause.words] } : clause;
  });
}

/** Reads the longest runs of clauses that each name one thing. */
function membersOf(
  clauses: readonly Clause[],
  topics: readonly Topic[],
  earlier: readonly string[],
  isCounted: boolean,
): Member[] {
  const members: Member[] = [];
  for (let start = 0; start < clauses.length; ) {
    let length = Math.min(MOST_CLAUSES_IN_A_NAME, clauses.length - start);
    let answer: Answer | undefined;
    for (; length > 1; length--) {
      const run = clauses.slice(start, start + length);
      answer = answerClause(
        merged(run),
        topics.filter((topic) => mayName(topic, run, isCounted)),
      );
      if (answer) break;
    }
    const clause = merged(clauses.slice(start, start + length));
    members.push({ clause, answer: answer ?? answerClause(clause, topics) });
    start += length;
  }
  // "Above 135 but below 150" and "moderate or large ketones" name their subject once.
  for (const [index, member] of members.entries()) {
    const others = [...members.slice(0, index).reverse(), ...members.slice(index + 1)];
    const isBare = member.clause.words.every((word) => EMPTY.has(word) || SOFT.has(word));
    for (const nearby of members.length === 1 && isBare ? [earlier] : others.map(wordsLentBy)) {
      member.answer ??= answerClause(member.clause, topics, nearby);
    }
  }
  return members;
}

function wordsLentBy({ clause, answer }: Member): readonly string[] {
  return [
    ...clause.words,
    ...(answer?.topics.flatMap(({ kind, needs }) => (kind === "measurement" ? needs : [])) ?? []),
  ];
}

function mayName(topic: Topic, run: readonly Clause[], isCounted: boolean): boolean {
  const rest = run.slice(1);
  if (rest.some(({ joiner }) => joiner === "or" || joiner === "list") && !topic.hasOr) return false;
  if (run.filter(({ quantities }) => quantities.length > 0).length > 1) return false;
  // In "diet alone, without drugs", the denial is not of the diet.
  const deniesOther = ({ negations, words }: Clause): boolean =>
    negations.length > 0 && (topic.kind === "choice" || !words.some((word) => topic.needs.includes(word)));
  if (rest.some(deniesOther)) return false;
  return topic.kind !== "choice" || !isCounted;
}

function isStranger({ words }: Clause, understood: readonly Answer[]): boolean {
  const said = words.filter((word) => !EMPTY.has(word) && !SOFT.has(word));
  const characters = said.filter((word) => /\p{sc=Han}/u.test(word)).length;
  const isShared = (word: string): boolean =>
    understood.every(({ topics }) => topics.some(({ allows }) => allows.has(word)));
  return (
    said.length - characters / 2 <= MOST_WORDS_OF_A_STRANGER &&
    said.every((word) => !FRAMES.has(word) || isShared(word))
  );
}

/** The commas of a list mean what its last conjunction does. A comma before a verb ends a phrase, and joins nothing. */
function joinersOf(members: readonly Member[]): (Joiner | undefined)[] {
  return members.map(({ clause: { joiner, hasVerb }, answer }, index) => {
    if (joiner !== "comma" && joiner !== "list") return joiner;
    if (joiner === "comma" && hasVerb && !(answer && members[index - 1]?.answer)) return joiner;
    const next = members
      .slice(index + 1)
      .find(({ clause }) => clause.joiner === "and" || clause.joiner === "or");
    return joiner === "list" && next?.clause.followsComma ? "list" : (next?.clause.joiner ?? joiner);
  });
}

/** "No pain or confusion" denies both. */
function isDeniedAsAWhole([first, ...rest]: readonly Member[]): boolean {
  const isBare = ({ clause }: Member): boolean =>
    !clause.hasVerb && clause.negations.length === 0 && clause.quantities.length === 0;
  const isOwn = first?.answer?.topics.some((topic) => topic.isNegated);
  return rest.length > 0 && rest.every(isBare) && first?.clause.negations.join() === "not" && !isOwn;
}

type Joined = Pick<Clause, "joiner" | "followsComma"> & { answer: Answer };

/** "And" binds tighter than "or", unless a comma says otherwise. */
function joined(members: readonly Joined[]): Answer {
  const [first, ...rest] = members;
  if (rest.length === 0) return present(first).answer;
  const answers = members.map(({ answer }) => answer);
  if (rest.every(({ joiner }) => joiner === "list")) {
    // 有胸痛、气短吗 may ask for either or for both, so the answer has to hold for each.
    const [some, all] = [combined(answers, atLeast(1)), combined(answers, atLeast(answers.length))];
    return some.verdict === all.verdict ? some : { ...some, verdict: "unknown", wantsValue: true };
  }
  const loosest =
    rest.findLast(({ joiner, followsComma }) => followsComma && joiner !== "list")?.joiner ??
    (rest.some(({ joiner }) => joiner === "or")
      ? "or"
      : rest.find(({ joiner }) => joiner !== "list")?.joiner);
  const groups: Joined[][] = [];
  for (const member of members) {
    if (groups.length === 0 || member.joiner === loosest) groups.push([]);
    groups.at(-1)?.push(member);
  }
  return combined(groups.map(joined), atLeast(loosest === "or" ? 1 : groups.length));
}

/** "Are you a man or a woman?" is not to be answered with "Yes". */
function offersEveryValue(answers: readonly Answer[], joiners: readonly (Joiner | undefined)[]): boolean {
  const [entry, ...others] = entriesIn(combined(answers, atLeast(1)));
  const domain = entry?.variable.domain;
  const isWhole = domain?.kind === "choice" && domain.values.length === answers.length;
  return (
    isWhole &&
    others.length === 0 &&
    answers.every(({ topics }) => topics.length > 0) &&
    joiners.at(-1) === "or"
  );
}
