import {
  Composer,
  type CST,
  type Document,
  isScalar,
  Lexer,
  type LineCounter,
  Parser,
  Scalar,
  visit,
  type YAMLError,
} from "yaml";
import { InputError, type Problem, present } from "./errors.ts";
import { LIMITS, pastLimit, tooDeep } from "./limits.ts";

/** A mistake at an offset in the source. */
export interface Slip extends Pick<Problem, "problem" | "fix"> {
  offset: number;
}

export const WRITE_OUT_ALIASES = "Write the aliased parts out in full.";

/** Remedies, by what the line of a syntax error holds. */
const SYNTAX_FIXES: readonly (readonly [RegExp, string])[] = [
  [/(?:^ *|[:-])\u3000/, "Replace the full-width space on this line with ordinary ones."],
  [/^ *(?:- )?\w+：/, "Replace the full-width colon on this line with a colon and a space."],
  [/^```/, "Remove the lines of backticks."],
  [/^ *\/[/*]/, "Remove the comment, or start it with #."],
  [/(?:^|[:,[{-]) ?[“”‘]/, 'Replace the curly quotes on this line with straight ones (").'],
  [/\bop:\s*[>!]/, 'Put the operator in quotes, as in op: ">=".'],
  [/^[^"']*\{[\p{L}\d_]+\}/u, "Put a phrase that holds {braces} in quotes."],
  [/^[^"'{]*: [^"'{]*: /, "Put a text that holds a colon in quotes."],
  [/[:-] +[>|*&!%@`]/, "Put a text that starts with a sign in quotes."],
];
const LONGEST_LINE_READ = 500;

/** With no document, the one slip says why. Repeated keys leave the rest readable. */
export function documentOf(source: string, lines: LineCounter): { document?: Document; slips: Slip[] } {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  // The library's own search for repeated keys takes time in the square of their number.
  const composer = new Composer({ logLevel: "error", merge: true, uniqueKeys: false });
  // The library makes an error for every stray token, and a million stack traces would fill the memory.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const tokens = tokensOf(source.replaceAll("\u00a0", " "), parser);
    const [document, second] = composer.compose(tokens, true, source.length);
    const { errors, warnings } = present(document);
    // What follows the first syntax error is mostly its echo. An unknown tag is only a warning to YAML, but it
    // drops the word that it is made of.
    const broken =
      errors.find(({ code }) => code === "TAB_AS_INDENT") ??
      errors[0] ??
      warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
    if (broken) return { slips: [explain(broken, source)] };
    if (second && !(isScalar(second.contents) && second.contents.value === null)) {
      const [problem, fix] = ["A second document starts here.", "Give it a file of its own."];
      return { slips: [{ offset: second.range[0], problem, fix }] };
    }
    return { document, slips: tidy(present(document)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { slips: error.problems.map((problem) => ({ ...problem, offset: parser.offset })) };
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Stops at a stray token or a limit, before the rest of the source is parsed. */
function* tokensOf(source: string, parser: Parser): Generator<CST.Token> {
  let aliases = 0;
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
    // The stack also holds the document, and the scalar that is being read.
    if (parser.stack.length > LIMITS.nesting + 2) throw new InputError(tooDeep());
    if (lexeme.startsWith("*") && ++aliases > LIMITS.aliases)
      throw new InputError(pastLimit(`This is alias number ${aliases}`, LIMITS.aliases, WRITE_OUT_ALIASES));
  }
  yield* parser.end();
}

/** Makes every key text, takes off quotes that a word processor has curled, and finds repeated keys. */
function tidy(document: Document): Slip[] {
  const slips: Slip[] = [];
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key) || typeof key.value === "symbol") continue;
        key.value = uncurled(String(key.value ?? ""));
        const [offset = 0] = key.range ?? [];
        if (seen.has(key.value))
          slips.push({
            offset,
            problem: `"${key.value}" is given twice.`,
            fix: "Rename or remove one of the two.",
          });
        seen.add(key.value);
      }
    },
    Scalar(_, scalar) {
      if (scalar.type === Scalar.PLAIN && typeof scalar.value === "string")
        scalar.value = uncurled(scalar.value);
    },
  });
  return slips;
}

export function uncurled(text: string): string {
  return text.replace(/^“([^“”]*)”$/, "$1");
}

function explain({ code, message, pos: [offset] }: YAMLError, source: string): Slip {
  if (code === "TAB_AS_INDENT") {
    return { offset, problem: "This line is indented with a tab.", fix: "Indent with spaces only." };
  }
  const start = source.lastIndexOf("\n", offset - 1) + 1;
  const [line = ""] = source.slice(start, start + LONGEST_LINE_READ).split("\n", 1);
  const fix = SYNTAX_FIXES.find(([pattern]) => pattern.test(line))?.[1];
  return {
    offset,
    problem: `${message.slice(0, LONGEST_LINE_READ)}.`,
    fix: fix ?? "Check the indentation, brackets and quotes here and in the lines above.",
  };
}
