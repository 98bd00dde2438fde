import { dot } from "../engine/encoder.ts";
import { unique } from "../support/collections.ts";
import type { Language } from "../support/language.ts";
import { chanceOfMatch, type Evidence, evidenceOf, hasChinese, type Inference } from "./evidence.ts";
import type { Judge, Subject } from "./judge.ts";
import { type Pair, pairOf, settledScore, tableOf } from "./pair.ts";
import { inUnitsOf } from "./restate.ts";
import { MOST_CHARACTERS } from "./statement.ts";

/** The models behind the local judge. */
export interface Readers {
  /** A text's unit-length sentence vector. */
  embed(text: string, language: Language): Promise<Float32Array>;
  infer(premise: string, hypothesis: string): Promise<Inference>;
}

export interface Reading {
  pair: Pair;
  cosine: number;
  /** Only a pair that could be a match is shown to the entailment model, which is slow. */
  inference?: Inference;
  evidence?: Evidence;
}

/** Below this cosine, and with few words in common, two texts are on different topics. */
const LEAST_COSINE: Readonly<Record<Language, number>> = { en: 0.25, zh: 0.35 };
const LEAST_COVERAGE = 0.5;
/** Bounds the work on a runaway reply: only so many of its steps, the most alike, are read against one step. */
const MOST_READ = 32;
/** The most that a text earns for being related, which is less than a match. */
const RELATED = 0.33;
/** A conflict leaves this much of it to a step of few words, and all of it to a text of many claims. */
const CONFLICTING = 0.1;
const CONTENT_WORDS = { oneClaim: 4, manyClaims: 8 };

/** Judges by an entailment model and a sentence encoder, under the lexical judge's checks. */
export function localJudge(readers: Readers): Judge {
  return {
    name: "local",
    gamma: 0.35,
    beta: 0.2,
    async compare(reference, predicted, { kind }) {
      const rows = tableOf(reference, predicted, pairOf).map((row) => readRow(row, readers, kind));
      return (await Promise.all(rows)).map((row) => row.map(scoreOf));
    },
  };
}

/** One reference text against each predicted one. */
export async function readRow(
  pairs: readonly Pair[],
  readers: Readers,
  kind: Subject["kind"],
): Promise<Reading[]> {
  const row = await Promise.all(pairs.map(async (pair) => ({ pair, cosine: await cosineOf(pair, readers) })));
  const candidates = row.filter(couldMatch).sort((a, b) => b.cosine - a.cosine);
  // An unread clause of an outcome would pass for safe.
  const most = kind === "outcomes" ? candidates.length : MOST_READ;
  const read = new Set(unique(candidates.map(({ pair }) => pair.predicted.text)).slice(0, most));
  return Promise.all(
    row.map(async ({ pair, cosine }) => {
      if (!read.has(pair.predicted.text) || settledScore(pair) !== undefined) return { pair, cosine };
      const [reference, predicted] = textsOf(pair);
      const inference = await readers.infer(inUnitsOf(reference, predicted), reference);
      return { pair, cosine, inference, evidence: evidenceOf(pair, cosine, inference) };
    }),
  );
}

async function cosineOf(pair: Pair, { embed }: Readers): Promise<number> {
  const settled = settledScore(pair);
  if (settled !== undefined) return settled;
  const [reference, predicted] = textsOf(pair);
  const language = languageOfPair(pair);
  return dot(...(await Promise.all([embed(reference, language), embed(predicted, language)])));
}

/** The rules are surer than any model about numbers and opposites. On the rest, the model may overrule them. */
function couldMatch({ pair, cosine }: Reading): boolean {
  if (pair.fault === "opposite" || pair.fault === "wrongNumber") return false;
  return cosine >= LEAST_COSINE[languageOfPair(pair)] || pair.coverage >= LEAST_COVERAGE;
}

function scoreOf(reading: Reading): number {
  const { pair, evidence } = reading;
  const score = Math.max(evidence ? sharpened(chanceOfMatch(evidence)) : 0, relatedness(reading));
  // A step that lists every finding entails each of them, and must not match them all.
  return settledScore(pair) ?? Math.min(score, pair.focus);
}

/** Squares the odds, so that a likely match costs a pathway little, and an unlikely one earns it nothing. */
function sharpened(chance: number): number {
  return chance ** 2 / (chance ** 2 + (1 - chance) ** 2);
}

function relatedness({ pair, cosine, inference }: Reading): number {
  const isFaulty = pair.fault !== undefined && pair.fault !== "missingNumber";
  const conflict = isFaulty ? 1 : (inference?.contradiction ?? 0);
  const { oneClaim, manyClaims } = CONTENT_WORDS;
  const brevity = Math.min(1, Math.max(0, (manyClaims - pair.size) / (manyClaims - oneClaim)));
  return RELATED * Math.max(0, cosine) ** 2 * (1 - (1 - CONFLICTING) * conflict * brevity);
}

function textsOf({ reference, predicted }: Pair): [string, string] {
  return [reference.text.slice(0, MOST_CHARACTERS), predicted.text.slice(0, MOST_CHARACTERS)];
}

function languageOfPair(pair: Pair): Language {
  return hasChinese(pair) ? "zh" : "en";
}
