import type { Value } from "../../tree/tree.ts";

/** A condition as its author spelt it out, before its names are made variables. */
export type Logic = Finding | { join: "all" | "any"; parts: Logic[] };

export interface Finding {
  name: string;
  op: "<" | "<=" | ">" | ">=" | "==" | "!=";
  value: Value;
  unit?: string;
}

const OPERATORS: Readonly<Record<string, Finding["op"]>> = {
  "<": "<",
  "<=": "<=",
  "≤": "<=",
  ">": ">",
  ">=": ">=",
  "≥": ">=",
  "=": "==",
  "!=": "!=",
  "≠": "!=",
};
const MIRRORED = { "<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!=" } as const;

/** A word that changes the meaning must never pass for part of a unit. */
const UNIT_WORD = String.raw`(?!(?:and|x?or|is|not|if|unless|except|ago|e-?\d+)\b)[\p{L}%°][^\s()<>=≤≥≠"']*`;
const TOKEN = new RegExp(
  [
    String.raw`(?<sign>[<>!]=|[()<>=≤≥≠–]|(?:and|or|true|false)\b)`,
    String.raw`(?<number>-?\d+(?:\.\d+)?)(?: *'(?<code>[^']*)'|(?<unit>(?: *${UNIT_WORD})(?: +${UNIT_WORD}){0,2})(?![^\s()<>=≤≥≠]))?`,
    `["“](?<name>[^"“”]+)["”]`,
    "'(?<word>[^']+)'",
    String.raw`(?<unopened>\p{L}[^"()\n]*)"(?=\s*[<>=≤≥≠])`,
  ].join("|"),
  "iuy",
);
const LONGEST_CONDITION = 50_000;
const DEEPEST_BRACKETS = 200;

type Token = Partial<Record<"sign" | "number" | "code" | "unit" | "name" | "word" | "unopened", string>>;

class Unreadable extends Error {}

/** Reads comparisons joined by AND, OR and brackets, as WHO's decision tables and simple CQL have them. Anything
 *  else, prose included, gives nothing. `mends` says which slips of typing were put right. */
export function parseLogic(source: string): { logic: Logic; mends: string[] } | undefined {
  try {
    const parser = new Parser(source);
    return { logic: parser.whole(), mends: [...parser.mends] };
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

class Parser {
  readonly mends = new Set<string>();
  readonly #tokens: Token[] = [];
  #place = 0;

  constructor(source: string) {
    if (source.length > LONGEST_CONDITION) throw new Unreadable();
    for (let rest = source.trim(); rest !== ""; rest = rest.slice(TOKEN.lastIndex).trimStart()) {
      TOKEN.lastIndex = 0;
      const token: Token | undefined = TOKEN.exec(rest)?.groups;
      if (token === undefined) throw new Unreadable();
      if (token.unopened) this.mends.add(`"${token.unopened}" lacked its opening quote`);
      this.#tokens.push({ ...token, sign: token.sign?.toLowerCase(), name: token.name ?? token.unopened });
    }
  }

  whole(): Logic {
    const logic = this.#either(0);
    if (this.#peek() !== undefined) throw new Unreadable();
    return logic;
  }

  #either(depth: number): Logic {
    if (depth > DEEPEST_BRACKETS) throw new Unreadable();
    const both = (): Logic => this.#series("all", "and", () => this.#term(depth));
    return this.#series("any", "or", both);
  }

  #series(join: "all" | "any", sign: string, read: () => Logic): Logic {
    const parts = [read()];
    while (this.#takes(sign)) parts.push(read());
    return joined(join, parts);
  }

  #term(depth: number): Logic {
    if (this.#takes("(")) {
      const inner = this.#either(depth + 1);
      if (!this.#takes(")")) throw new Unreadable();
      return inner;
    }
    return this.#peek()?.number === undefined ? this.#comparison(this.#name()) : this.#range();
  }

  /** `13 weeks ≤ "Age" ≤ 27 weeks`, or its first half alone. */
  #range(): Logic {
    const bound = this.#value();
    const isDashed = this.#takes("–");
    const op = isDashed ? "<=" : this.#operator();
    const name = this.#name();
    const first: Finding = { name, op: MIRRORED[op], ...bound };
    if (!isDashed && !this.#hasOperator(0)) return first;
    const second = this.#comparison(name);
    if (isDashed && !("op" in second && second.op.startsWith("<"))) throw new Unreadable();
    if (isDashed) this.mends.add(`the dash in ${bound.value} – "${name}" was read as ≤`);
    return joined("all", [first, second]);
  }

  /** `"Pain" = "Back" OR "Leg"` lists values, and after ≠ it means none of them. */
  #comparison(name: string): Logic {
    const op = this.#operator();
    const values = [this.#value()];
    const isWord = typeof values[0]?.value === "string";
    while (isWord && this.#peek(1)?.name && !this.#hasOperator(2) && this.#takes("or"))
      values.push(this.#value());
    if (typeof values[0]?.value !== "number" && op !== "==" && op !== "!=") throw new Unreadable();
    return joined(
      op === "!=" ? "all" : "any",
      values.map((value) => ({ name, op, ...value })),
    );
  }

  #value(): Pick<Finding, "value" | "unit"> {
    const { number, code, unit = code, sign, name, word = name } = this.#next();
    if (number !== undefined) return { value: Number(number), unit: unit?.trim() };
    if (sign === "true" || sign === "false") return { value: sign === "true" };
    return { value: expected(word).trim() };
  }

  #name(): string {
    return expected(this.#next().name).trim();
  }

  #operator(): Finding["op"] {
    return expected(OPERATORS[this.#next().sign ?? ""]);
  }

  #hasOperator(ahead: number): boolean {
    return (this.#peek(ahead)?.sign ?? "") in OPERATORS;
  }

  #takes(sign: string): boolean {
    const isThere = this.#peek()?.sign === sign;
    if (isThere) this.#place++;
    return isThere;
  }

  #peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#place + ahead];
  }

  #next(): Token {
    return expected(this.#tokens[this.#place++]);
  }
}

function expected<T>(value: T | undefined): T {
  if (value === undefined) throw new Unreadable();
  return value;
}

/** `(a OR b) OR c` is one group of three. */
function joined(join: "all" | "any", parts: readonly Logic[]): Logic {
  const flat = parts.flatMap((part) => ("join" in part && part.join === join ? part.parts : [part]));
  return flat.length === 1 ? expected(flat[0]) : { join, parts: flat };
}

export function findingsIn(logic: Logic): Finding[] {
  return "join" in logic ? logic.parts.flatMap(findingsIn) : [logic];
}
