import { present } from "../../support/errors.ts";
import type { Question, Test, Value, Variables, Verdict } from "../../tree/tree.ts";

/** The CQL that holds on one branch of a question. Variables, and a question with no test, are names that a
 *  library has to define. CQL's `null` is our unknown. */
export function branchCql({ test, ask }: Question, verdict: Verdict, variables: Variables): string {
  const cql = test ? testCql(test, variables) : quoted(ask, '"');
  return { yes: cql, no: `not (${cql})`, unknown: `(${cql}) is null` }[verdict];
}

function testCql(test: Test, variables: Variables): string {
  if ("of" in test) {
    const parts = test.of.map((part) => `(${testCql(part, variables)})`);
    if (test.atLeast === parts.length) return parts.join(" and ");
    if (test.atLeast === 1) return parts.join(" or ");
    const count = (is: string): string =>
      parts.map((part) => `(if ${part} is ${is} then 1 else 0)`).join(" + ");
    return `if ${count("true")} >= ${test.atLeast} then true else if ${count("not false")} < ${test.atLeast} then false else null`;
  }
  const { variable, op, values } = test;
  const compared = values.map(
    (value) => `${quoted(variable, '"')} ${["==", "in"].includes(op) ? "=" : op} ${literal(value)}`,
  );
  const { when } = present(variables.get(variable));
  return when ? `(${testCql(when, variables)}) and (${compared.join(" or ")})` : compared.join(" or ");
}

function literal(value: Value): string {
  return typeof value === "string" ? quoted(value, "'") : String(value);
}

function quoted(text: string, quote: string): string {
  return quote + text.replace(/\s+/g, " ").replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`) + quote;
}
