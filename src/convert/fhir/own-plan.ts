import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { InputError, present } from "../../support/errors.ts";
import { BRANCH_KEYS, type Citation, type Verdict } from "../../tree/tree.ts";
import { type NamedTree, type Note, parsedTree, type TreeDocument } from "../contents.ts";
import { NOT_COVERED } from "../mermaid.ts";
import { statementOf } from "../test-wording.ts";
import { branchCql } from "./cql.ts";
import type { Action, Artifact, Plan } from "./plan.ts";

/** The labels of the two attachments of an exported plan. They are standard elements, so no validator needs a
 *  profile or an extension of ours. */
const EXTRAS = "guidepath";
const GUIDELINE = "guideline";

/** What FHIR has no element for. The shape, the wording and the citations are in the actions alone. */
const extrasSchema = z.looseObject({ nodes: z.record(z.string(), z.looseObject({})) });

/** A tree as a FHIR R4 PlanDefinition: an action for each node, and under a question, one for each branch. */
export function exportPlan({ name, document, tree, guideline }: NamedTree): object {
  const { title: _, question: __, root: ___, nodes, ...others } = document;
  const extras = {
    ...others,
    nodes: Object.fromEntries(
      Object.entries(nodes).map(([id, { test, acceptable, forbidden }]) => [
        id,
        { test, acceptable, forbidden },
      ]),
    ),
  };

  function actionOf(id: string): Action {
    const node = present(tree.nodes.get(id));
    const documentation = node.cite.length > 0 ? node.cite.map(artifactOf) : undefined;
    if (node.kind === "notCovered")
      return { prefix: id, title: NOT_COVERED[tree.language], code: [{ text: node.kind }], documentation };
    if (node.kind === "outcome") return { prefix: id, title: node.outcome, documentation };
    const action = node.branches.map(({ verdict, step, next }): Action => {
      const description =
        node.test && verdict !== "unknown" ? statementOf(node.test, tree, verdict === "yes") : step;
      const expression = {
        description,
        language: "text/cql",
        expression: branchCql(node, verdict, tree.variables),
      };
      return {
        title: step,
        code: [{ text: verdict }],
        condition: [{ kind: "applicability", expression }],
        action: [actionOf(next)],
      };
    });
    return { prefix: id, title: node.ask, documentation, selectionBehavior: "at-most-one", action };
  }

  const attached = (label: string, contentType: string, text: string, title?: string): Artifact => ({
    type: "derived-from",
    label,
    document: { contentType, title, data: Buffer.from(text).toString("base64") },
  });
  return {
    resourceType: "PlanDefinition",
    id: /^[A-Za-z\d_-]+$/.test(name) ? name.replaceAll("_", ".") : undefined,
    language: tree.language,
    title: tree.title,
    type: {
      coding: [
        { system: "http://terminology.hl7.org/CodeSystem/plan-definition-type", code: "clinical-protocol" },
      ],
    },
    status: "draft",
    description: tree.question,
    relatedArtifact: [
      attached(EXTRAS, "application/json", JSON.stringify(extras)),
      ...(guideline ? [attached(GUIDELINE, "text/markdown", guideline.text, guideline.name)] : []),
    ],
    action: [actionOf(tree.root)],
  };
}

function artifactOf({ quote, page }: Citation): Artifact {
  return { type: "citation", label: page === undefined ? undefined : `page ${page}`, citation: quote };
}

function citationOf({ citation, display, label = "" }: Artifact): Citation | string {
  const [quote, page] = [citation ?? display ?? label, /^page (\d+)$/.exec(label)?.[1]];
  return page === undefined ? quote : { quote, page: Number(page) };
}

/** The tree of a plan that `exportPlan` wrote, with any edits made to it since. Any other plan gives nothing. */
export function importOwnPlan(plan: Plan, name: string, file: string, note: Note): NamedTree | undefined {
  const attachment = (label: string): Artifact["document"] =>
    plan.relatedArtifact?.find((one) => one.label === label)?.document;
  const textOf = (label: string): string => Buffer.from(attachment(label)?.data ?? "", "base64").toString();
  if (attachment(EXTRAS) === undefined) return undefined;
  const refuse = (problem: string): InputError =>
    new InputError({
      file,
      problem,
      fix: `Undo that, or remove the relatedArtifact "${EXTRAS}" to import it as any other plan.`,
    });
  const extras = extrasIn(textOf(EXTRAS));
  if (extras === undefined) throw refuse(`The attachment "${EXTRAS}" is damaged.`);

  const nodes: TreeDocument["nodes"] = Object.create(null);
  const conditions: { id: string; verdict: Verdict; cql: unknown }[] = [];

  /** FHIR repeats a node for each branch that leads to it. Copies that are still alike become one again. */
  function add([action, ...more]: readonly Action[] = []): string {
    if (action === undefined || more.length > 0 || action.condition)
      throw refuse("This plan was exported from a tree, and its actions no longer have a tree's shape.");
    const { prefix = "node", title, documentation, action: branches = [] } = action;
    const links = branches.map((branch) => {
      const verdict = z.enum(["yes", "no", "unknown"]).safeParse(branch.code?.[0]?.text).data;
      if (verdict === undefined) throw refuse(`A branch of "${title}" is not coded yes, no or unknown.`);
      return { verdict, link: { step: branch.title, next: add(branch.action) }, condition: branch.condition };
    });
    const ways = Object.fromEntries(links.map(({ verdict, link }) => [BRANCH_KEYS[verdict], link]));
    if (Object.keys(ways).length < links.length) throw refuse(`Two branches of "${title}" have one code.`);
    const leaf = action.code?.[0]?.text === "notCovered" ? { notCovered: true } : { outcome: title };
    const cite = documentation && { cite: documentation.map(citationOf) };
    const node = {
      ...(links.length > 0 ? { ask: title } : leaf),
      ...extras?.nodes[prefix],
      ...cite,
      ...ways,
    };
    let id = prefix;
    for (let copy = 2; nodes[id] && !isDeepStrictEqual(nodes[id], node); copy++) id = `${prefix}_${copy}`;
    nodes[id] = node;
    for (const { verdict, condition } of links)
      conditions.push({ id, verdict, cql: condition?.map(({ expression }) => expression.expression) });
    return id;
  }

  const root = add(plan.action);
  const { format, nodes: _, ...others } = extras;
  // Nodes were added from the leaves up.
  const inOrder = Object.fromEntries(Object.entries(nodes).reverse());
  const document = { format, title: plan.title, question: plan.description, ...others, root, nodes: inOrder };
  const { nodes: parsed, variables } = parsedTree(document, { file });
  for (const { id, verdict, cql } of conditions) {
    const [node, written] = [parsed.get(id), present(inOrder[id])];
    if (
      node?.kind !== "question" ||
      !written.test ||
      isDeepStrictEqual(cql, [branchCql(node, verdict, variables)])
    )
      continue;
    note(
      `The condition of "${node.ask}" has been changed to ${cql}, so its old test is left out. Write the new one.`,
    );
    written.test = undefined;
  }
  const guideline = attachment(GUIDELINE) && {
    name: attachment(GUIDELINE)?.title ?? name,
    text: textOf(GUIDELINE),
  };
  return { name, document, tree: parsedTree(document, { file }), guideline };
}

function extrasIn(json: string): z.output<typeof extrasSchema> | undefined {
  try {
    return extrasSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
