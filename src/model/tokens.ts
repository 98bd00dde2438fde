import { sum } from "../support/collections.ts";
import type { Message } from "./model.ts";

export interface Tokens {
  /** With those read from a provider's cache, and those written to it. */
  input: number;
  cached?: number;
  cacheWritten?: number;
  /** With hidden reasoning. */
  output: number;
}

export interface TokenEstimate {
  likely: number;
  /** What even the most frugal tokenizer would need. */
  least: number;
}

const TOKENS_AROUND_A_MESSAGE = 4;
const LETTERS_IN_A_TOKEN = 8;
/** From here on, Unicode holds the scripts of China, Japan and Korea, where a token is seldom three characters. */
const FIRST_IDEOGRAPH = 0x2e80;

/** Counts without a tokenizer. It is a plain loop because it sees every character of every prompt. */
export function estimateTokens(text: string): TokenEstimate {
  let [words, longWords, marks, ideographs, letters, previous] = [0, 0, 0, 0, 0, 0];
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (isLetter(code)) {
      if (letters === 0) words++;
      else if (letters % LETTERS_IN_A_TOKEN === 0) longWords++;
      letters++;
    } else {
      letters = 0;
      if (code >= FIRST_IDEOGRAPH) ideographs++;
      // A run of one mark, such as a table's rule, is one token or very few.
      else if (code !== 0x20 && code !== previous) marks++;
    }
    previous = code;
  }
  return {
    likely: Math.ceil(words + longWords + 0.85 * marks + 0.9 * ideographs),
    least: Math.floor(words + 0.45 * ideographs),
  };
}

function isLetter(code: number): boolean {
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0xc0 && code < 0x2000);
}

export function estimatePrompt(messages: readonly Message[]): TokenEstimate {
  const estimates = messages.map(({ content }) => estimateTokens(content));
  return {
    likely: sum(estimates.map(({ likely }) => likely + TOKENS_AROUND_A_MESSAGE)),
    least: sum(estimates.map(({ least }) => least)),
  };
}
