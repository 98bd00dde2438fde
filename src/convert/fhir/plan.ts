import { z } from "zod";
import { InputError } from "../../support/errors.ts";
import { readJson } from "../../support/files.ts";
import { checkSize, LIMITS } from "../../support/limits.ts";
import { parseOrThrow } from "../../support/schema.ts";

const words = z.string().trim().optional();

const artifactSchema = z.object({
  type: words,
  label: words,
  display: words,
  citation: words,
  url: words,
  document: z.object({ contentType: words, title: words, data: words }).optional(),
});
export type Artifact = z.output<typeof artifactSchema>;

const conditionSchema = z.object({
  kind: z.string(),
  expression: z.object({ description: words, language: words, expression: words }).default({}),
});
export type Condition = z.output<typeof conditionSchema>;

const actionSchema = z.looseObject({
  id: words,
  prefix: words,
  title: words,
  description: words,
  textEquivalent: words,
  code: z.array(z.object({ text: words })).optional(),
  documentation: z.array(artifactSchema).optional(),
  condition: z.array(conditionSchema).optional(),
  selectionBehavior: words,
  get action() {
    return z.array(actionSchema).optional();
  },
});
export type Action = z.output<typeof actionSchema>;

const planSchema = z.looseObject({
  id: words,
  name: words,
  title: words,
  description: words,
  relatedArtifact: z.array(artifactSchema).optional(),
  action: z.array(actionSchema).min(1),
});
export type Plan = z.output<typeof planSchema>;

/** The PlanDefinitions in a file that holds one, or a Bundle, and the types of the Bundle's other resources. */
export function readPlans(file: string): { plans: Plan[]; others: string[] } {
  checkSize(file, LIMITS.tableMegabytes);
  const content = Object(readJson(file));
  const isBundle = content.resourceType === "Bundle";
  const resources = isBundle
    ? [content.entry ?? []].flat().map((entry) => Object(entry?.resource))
    : [content];
  const plans = resources.filter(({ resourceType }) => resourceType === "PlanDefinition");
  for (const plan of plans) refuseDeepActions(plan, file);
  return {
    plans: plans.map((plan) => parseOrThrow(planSchema, plan, file)),
    others: resources
      .filter((resource) => !plans.includes(resource))
      .map(({ resourceType }) => String(resourceType)),
  };
}

/** An exported step takes two levels: its question and its branch. */
function refuseDeepActions(plan: { action?: unknown }, file: string): void {
  const most = 2 * LIMITS.stepsInAPathway + 1;
  let level = [plan];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > most)
      throw new InputError({ file, problem: `Actions nest more than ${most} deep.`, fix: "Split the plan." });
    level = level.flatMap((action) => action?.action ?? []);
  }
}
