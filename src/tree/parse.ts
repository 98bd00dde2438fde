import { z } from "zod";
import { LANGUAGES, languageOf } from "../support/language.ts";
import {
  type FieldPath,
  type FieldProblem,
  filePath,
  listOf,
  parseFields,
  prose,
  rule,
  text,
} from "../support/schema.ts";
import { FORMAT } from "../support/stored.ts";
import { hasField, nameSchema, type TestParser } from "./parse-test.ts";
import { parseVariables } from "./parse-variables.ts";
import { reviewSchema } from "./review.ts";
import {
  BRANCH_KEYS,
  type Branch,
  type Comparison,
  FOCUSES,
  type Tree,
  type TreeNode,
  type Variables,
  type Verdict,
} from "./tree.ts";
import { decimalsOf } from "./values.ts";

const named = z.record(z.string(), z.unknown());
const treeSchema = z.strictObject({
  format: z
    .int()
    .refine((format) => format === FORMAT, rule(`is not ${FORMAT}`, `Make it ${FORMAT}.`))
    .optional(),
  title: prose,
  question: prose.optional(),
  decision: text.optional(),
  tags: listOf(text).optional(),
  focus: z.enum(FOCUSES).optional(),
  language: z.enum(LANGUAGES).optional(),
  guideline: filePath.optional(),
  variables: named.nullish(),
  root: nameSchema,
  nodes: named,
  reviews: z.record(z.string(), reviewSchema).nullish(),
});

const citation = z.union(
  [text.transform((quote) => ({ quote })), z.strictObject({ quote: text, page: z.int().min(1).optional() })],
  "a sentence (in quotes if it holds a colon), or {quote, page}",
);
const cite = listOf(citation).default([]);
const branch = z.strictObject({ step: prose, next: nameSchema });
const questionSchema = z.strictObject({
  ask: prose,
  test: z.unknown().optional(),
  cite,
  ifYes: branch,
  ifNo: branch,
  ifUnknown: branch.optional(),
});
const outcomeSchema = z
  .strictObject({
    outcome: prose,
    cite,
    acceptable: listOf(prose).default([]),
    forbidden: listOf(prose).default([]),
  })
  .refine(
    ({ outcome, acceptable, forbidden }) => ![outcome, ...acceptable].some((one) => forbidden.includes(one)),
    rule("lists an outcome that is also right", "Take it out of one list.", ["forbidden"]),
  );
const notCoveredSchema = z.strictObject({ notCovered: z.literal(true), cite });

export interface Link {
  next: string;
  path: FieldPath;
}

export interface ParsedTree {
  /** The sound parts, so that later checks can go on past a faulty node. */
  tree: Tree;
  /** Where each declared node leads, faulty nodes too. */
  links: Map<string, Link[]>;
  problems: FieldProblem[];
}

/** Reads a tree file's content field by field: one fault never hides another. */
export function parseTree(raw: unknown): ParsedTree {
  const { problems } = parseFields(treeSchema, raw);
  const field = <Key extends keyof typeof treeSchema.shape>(
    key: Key,
  ): z.output<typeof treeSchema>[Key] | undefined =>
    treeSchema.shape[key].safeParse(Object(raw)[key]).data as z.output<typeof treeSchema>[Key] | undefined;

  const { variables, tests, problems: variableProblems } = parseVariables(field("variables") ?? {});
  const nodes = new Map<string, TreeNode>();
  const links = new Map<string, Link[]>();
  for (const [id, definition] of Object.entries(field("nodes") ?? {})) {
    const { value: node, problems: found } = parseNode(id, definition, tests);
    if (node) nodes.set(id, node);
    for (const problem of found) problems.push(problem);
    links.set(id, linksOf(id, definition));
  }
  deriveSteps(variables, tests.comparisons);

  const wording = [...nodes.values()].map((node) => ("ask" in node ? node.ask : "")).join(" ");
  const tree: Tree = {
    title: field("title") ?? "",
    question: field("question"),
    decision: field("decision"),
    tags: field("tags"),
    language: field("language") ?? languageOf(`${field("title")} ${wording}`),
    guideline: field("guideline"),
    variables,
    root: field("root") ?? "",
    nodes,
    reviews: new Map(Object.entries(field("reviews") ?? {})),
  };
  return { tree, links, problems: [...problems, ...variableProblems, ...tests.problems] };
}

function parseNode(
  id: string,
  raw: unknown,
  tests: TestParser,
): { value?: TreeNode; problems: FieldProblem[] } {
  const path = ["nodes", id];
  const has = (key: string): boolean => hasField(raw, key);
  if (has("notCovered")) {
    const { value, problems } = parseFields(notCoveredSchema, raw, path);
    return { value: value && { kind: "notCovered", id, cite: value.cite }, problems };
  }
  if (!["ask", "test", ...Object.values(BRANCH_KEYS)].some(has)) {
    const { value, problems } = parseFields(outcomeSchema, raw, path);
    return { value: value && { kind: "outcome", id, ...value }, problems };
  }
  const test = tests.parse(Object(raw).test, [...path, "test"]);
  const { value, problems } = parseFields(questionSchema, raw, path);
  if (value === undefined) return { problems };
  const branches = (Object.keys(BRANCH_KEYS) as Verdict[]).flatMap((verdict): Branch[] => {
    const fields = value[BRANCH_KEYS[verdict]];
    return fields ? [{ verdict, ...fields }] : [];
  });
  return { value: { kind: "question", id, ask: value.ask, test, branches, cite: value.cite }, problems };
}

function linksOf(id: string, raw: unknown): Link[] {
  return Object.values(BRANCH_KEYS).flatMap((key) => {
    const next = nameSchema.safeParse(Object(raw)[key]?.next).data;
    return next === undefined ? [] : [{ next, path: ["nodes", id, key, "next"] }];
  });
}

/** A number with no `step` is as fine as the finest of its range's ends and its thresholds. */
function deriveSteps(variables: Variables, comparisons: readonly Comparison[]): void {
  for (const [name, { domain }] of variables) {
    if (domain.kind !== "number" || domain.step > 0) continue;
    const thresholds = comparisons.flatMap(({ variable, values }) => (variable === name ? values : []));
    domain.step = Number(`1e-${decimalsOf([domain.min, domain.max, ...thresholds.map(Number)])}`);
  }
}
