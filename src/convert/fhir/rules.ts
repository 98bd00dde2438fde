import { oneLine } from "../../flow/prompt.ts";
import { unique } from "../../support/collections.ts";
import type { Action, Artifact, Condition, Plan } from "./plan.ts";

/** An action that a plan takes under conditions: its own, and those of the actions around it. */
export interface Rule {
  action: Action;
  conditions: Condition["expression"][];
  outcome: string;
  sources: string[];
}

const READ_FIELDS = [
  "id",
  "prefix",
  "title",
  "description",
  "textEquivalent",
  "documentation",
  "condition",
  "action",
];
/** The rest of a plan is about the resource, and not about care. */
const CLINICAL_FIELDS = /^(?:library|goal|useContext|usage|contained|subject.*|modifierExtension)$/;

/** A plan's rules, and the actions that are no part of any. */
export function rulesOf(plan: Plan): { rules: Rule[]; lost: string[] } {
  const rules: Rule[] = [];
  const lost: string[] = [];

  function visit(action: Action, outer: Rule["conditions"], outerSources: readonly string[]): void {
    const { action: children = [], documentation = [], selectionBehavior = "all" } = action;
    const conditions = [...outer, ...conditionsOf(action)];
    const sources = unique([...outerSources, ...documentation.flatMap(linesOf)]);
    const plain = children.filter((child) =>
      withDescendants(child).every((one) => conditionsOf(one).length === 0),
    );

    if (children.length === 0 || plain.length > 0) {
      // Children to choose among, and an alert's untitled buttons, are not things that are all to be done.
      const parts = selectionBehavior.startsWith("all") ? plain.filter(({ title }) => title) : [];
      const outcome = unique([action, ...parts.flatMap(withDescendants)].map(nameOf))
        .filter(Boolean)
        .join("; ");
      const choices = plain.filter((child) => !parts.includes(child)).map(nameOf);
      if (conditions.length === 0) lost.push(`"${outcome}", which has no condition and so is no decision`);
      else if (outcome === "") lost.push("An action with no title or description");
      else rules.push({ action, conditions, outcome, sources });
      if (choices.length > 0) lost.push(`The choices under "${nameOf(action)}" (${choices.join("; ")})`);
    }
    for (const child of children) if (!plain.includes(child)) visit(child, conditions, sources);
  }

  for (const action of plan.action) visit(action, [], []);
  return { rules, lost };
}

/** The fields that bear on care, and that no tree holds. */
export function unreadFields(plan: Plan): string[] {
  const ofActions = plan.action
    .flatMap(withDescendants)
    .flatMap((action) => [
      ...Object.keys(action).filter((field) => !READ_FIELDS.includes(field)),
      ...(action.condition ?? []).flatMap(({ kind }) =>
        kind === "applicability" ? [] : `condition (${kind})`,
      ),
    ]);
  return [
    ...Object.keys(plan).filter((field) => CLINICAL_FIELDS.test(field)),
    ...unique(ofActions).map((field) => `action.${field}`),
  ];
}

function conditionsOf({ condition = [] }: Action): Rule["conditions"] {
  return condition.flatMap(({ kind, expression }) => (kind === "applicability" ? expression : []));
}

function withDescendants(action: Action): Action[] {
  return [action, ...(action.action ?? []).flatMap(withDescendants)];
}

function nameOf({ title, description, textEquivalent }: Action): string {
  return oneLine(title || description || textEquivalent || "").replaceAll('"', "");
}

export function linesOf({ label, display, citation, url }: Artifact): string[] {
  return [label, display, citation, url]
    .flatMap((text) => text?.split("\n") ?? [])
    .map(oneLine)
    .filter(Boolean);
}
