import { basename, extname } from "node:path";
import { oneLine } from "../../flow/prompt.ts";
import { unique } from "../../support/collections.ts";
import { present } from "../../support/errors.ts";
import { FORMAT } from "../../support/stored.ts";
import { parseVariables } from "../../tree/parse-variables.ts";
import { type NamedTree, type Note, parsedTree, type TreeDocument } from "../contents.ts";
import { sentenceCase, statementOf } from "../test-wording.ts";
import { type Finding, findingsIn, parseLogic } from "./logic.ts";
import { importOwnPlan } from "./own-plan.ts";
import { type Condition, type Plan, readPlans } from "./plan.ts";
import { linesOf, type Rule, rulesOf, unreadFields } from "./rules.ts";
import { isConsistent, VariableMaker } from "./variables.ts";

/** The trees of a file of FHIR R4 PlanDefinitions. */
export function importFhir(file: string, note: Note): NamedTree[] {
  const { plans, others } = readPlans(file);
  if (others.length > 0) note(`${file}: Not read: ${unique(others).join(", ")}.`);
  return plans.flatMap((plan) => {
    const name = plan.id ?? basename(file, extname(file));
    const noteHere: Note = (message) => note(`${file}${plans.length > 1 ? ` (${name})` : ""}: ${message}`);
    return importOwnPlan(plan, name, file, noteHere) ?? importRules(plan, name, file, noteHere);
  });
}

/** Sibling conditions can hold together, so each rule is a tree of its own. The plan's words become their guideline. */
function importRules(plan: Plan, name: string, file: string, note: Note): NamedTree[] {
  const { rules, lost } = rulesOf(plan);
  const title = oneLine(plan.title ?? plan.name ?? name);
  const wholePlan = rules
    .flatMap(({ conditions }) => conditions)
    .flatMap((condition) => logicOf(condition)?.logic ?? [])
    .flatMap(findingsIn);
  const made = rules.map((rule, index) =>
    treeOfRule(rule, `Rule ${index + 1}`, title, wholePlan, (message) =>
      note(`Rule ${index + 1}: ${message}`),
    ),
  );

  const unread = unreadFields(plan);
  for (const what of lost) note(`Not carried over: ${what}.`);
  if (unread.length > 0) note(`Not carried over: ${unread.join(", ")}.`);
  if (made.some(({ document }) => document.variables)) {
    note(
      "The tests follow the conditions' own words, and no CQL library. The variables' ranges are guesses: check them.",
    );
  }
  const sources = unique((plan.relatedArtifact ?? []).flatMap(linesOf)).map((line) => `Source: ${line}`);
  const text = [`# ${title}`, plan.description, ...sources, ...made.map(({ section }) => section)]
    .filter(Boolean)
    .join("\n\n");
  return made.map(({ document }, index) => ({
    name: `${name}-${index + 1}`,
    document,
    tree: parsedTree(document, { file }),
    guideline: { name, text: text.replaceAll("\r\n", "\n") },
  }));
}

/** An expression that only names CQL defined elsewhere may have its logic in its description. */
function logicOf({
  language,
  expression = "",
  description = "",
}: Condition["expression"]): ReturnType<typeof parseLogic> {
  return (language === "text/cql" ? parseLogic(expression) : undefined) ?? parseLogic(description);
}

/** Another rule may call for the same action, so the other leaf says only that this one does not apply. */
function treeOfRule(
  { action, conditions, outcome, sources }: Rule,
  rule: string,
  planTitle: string,
  wholePlan: readonly Finding[],
  note: Note,
): { document: TreeDocument; section: string } {
  const parsed = conditions.map(logicOf);
  const logics = parsed.flatMap((one) => one?.logic ?? []);
  const isTestable = isConsistent(logics);
  const maker = new VariableMaker(logics, wholePlan);
  const tests = parsed.map((one) => (one && isTestable ? maker.testOf(one.logic) : undefined));
  if (!isTestable) note("One name is compared with values of two kinds or units.");
  for (const mend of parsed.flatMap((one) => one?.mends ?? [])) note(`Mended: ${mend}.`);
  for (const tie of maker.tieResultsToTests()) note(`Assumed: ${tie}.`);

  const { variables, tests: parser } = parseVariables(maker.variables);
  const questions = conditions.map(({ description, expression }, index) => {
    const test = parser.parse(tests[index], []);
    if (test) {
      const say = (isMet: boolean): string => statementOf(test, { variables, language: "en" }, isMet);
      return { met: say(true), unmet: say(false), test: tests[index] };
    }
    const met = oneLine(description || expression || "the plan's condition").replace(/[.?]$/, "");
    note(
      `"${oneLine(expression || met)}" has no logic that can be read, so it is a question with no test. A model must write its cases.`,
    );
    return { met, unmet: `not so: ${met}`, test: undefined };
  });

  const sentences = questions.map(({ met }) => `${rule} requires: ${met}.`);
  const consequence = `${rule} then calls for: ${outcome}.`;
  const idOf = (index: number): string => (index === questions.length ? "applies" : `condition${index + 1}`);
  const nodes = questions.map(({ met, unmet, test }, index) => [
    idOf(index),
    {
      ask: `Does this hold: ${met}?`,
      test,
      cite: [present(sentences[index])],
      ifYes: { step: sentenceCase(met), next: idOf(index + 1) },
      ifNo: { step: sentenceCase(unmet), next: "otherwise" },
    },
  ]);
  const document = {
    format: FORMAT,
    title: `${planTitle}, ${rule.toLowerCase()}`,
    question: `What does ${rule.toLowerCase()} of "${planTitle}" call for?`,
    variables: variables.size > 0 ? maker.variables : undefined,
    root: idOf(0),
    nodes: {
      ...Object.fromEntries(nodes),
      applies: { outcome, cite: [consequence, ...sources] },
      otherwise: { outcome: `${rule} does not apply` },
    },
  };
  const isTitle = (text: string | undefined): boolean =>
    action.title !== undefined && text?.replace(/ \d+$/, "") === action.title;
  const prose = [action.description, action.textEquivalent].filter((text) => text && !isTitle(text));
  const originals = conditions.flatMap(({ description }, index) =>
    description && tests[index] ? `In the plan's own words: ${oneLine(description)}` : [],
  );
  const section = [
    `## ${rule}`,
    ...sentences,
    ...originals,
    consequence,
    ...prose,
    ...sources.map((line) => `Source: ${line}`),
  ];
  return { document, section: section.join("\n\n") };
}
