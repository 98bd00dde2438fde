import { join } from "node:path";
import { Document, isSeq, visit } from "yaml";
import { getOrSet } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { extensionOf } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { type Files, type NamedTree, type Note, namer, noteLostFields } from "./contents.ts";
import { exportPlan } from "./fhir/own-plan.ts";
import { mermaidOf } from "./mermaid.ts";

/** Each tree as YAML in a folder, with its guideline beside it. */
export function treeFiles(trees: readonly NamedTree[], out: string): Files {
  const files: Files = new Map();
  const nameOf = namer();
  const guidelines = new Map<string, string>();
  for (const { name, document, guideline } of trees) {
    const path = guideline && getOrSet(guidelines, guideline.text, () => `${nameOf(guideline.name)}.md`);
    if (path) files.set(join(out, path), `${guideline.text}\n`);
    const { format, title, question, language, ...rest } = document;
    const yaml = new Document(
      { format, title, question, language, guideline: path, ...rest },
      { aliasDuplicateObjects: false },
    );
    visit(yaml, {
      Map(_, map) {
        map.flow = map.has("variable");
      },
      Pair(_, { key, value }) {
        if (["range", "values"].includes(String(key)) && isSeq(value)) value.flow = true;
      },
    });
    files.set(join(out, `${name}.yaml`), yaml.toString({ lineWidth: 110 }));
  }
  return files;
}

/** A `.json` file gets one plan, or a Bundle of several. Any other path is a folder, with a file for each. */
export function fhirFiles(trees: readonly NamedTree[], out: string, note: Note): Files {
  const json = (resource: unknown): string => `${JSON.stringify(resource, null, 2)}\n`;
  note(
    "The conditions are CQL over the variables' names. To run them, add a Library that defines those from patient data.",
  );
  noteLostFields(
    "Except as an attachment, which other programs will not read, FHIR",
    trees.flatMap(({ document }) => [document, ...Object.values(document.nodes)]),
    (field) => ["variables", "acceptable", "forbidden"].includes(field),
    note,
  );
  if (extensionOf(out) !== ".json")
    return new Map(trees.map((one) => [join(out, `${one.name}.json`), json(exportPlan(one))]));
  const plans = trees.map(exportPlan);
  const bundle = {
    resourceType: "Bundle",
    type: "collection",
    entry: plans.map((resource) => ({ fullUrl: urnOf(resource), resource })),
  };
  return new Map([[out, json(plans.length === 1 ? plans[0] : bundle)]]);
}

/** A Bundle's entries need addresses. One that comes from the content is the same at every export. */
function urnOf(resource: object): string {
  const digits = hashOf([resource, 0]) + hashOf([resource, 1]);
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, "urn:uuid:$1-$2-8$3-8$4-$5");
}

/** A `.md` file gets every chart in a code block, and a `.mmd` file one chart. Any other path is a folder. */
export function mermaidFiles(trees: readonly NamedTree[], out: string, note: Note): Files {
  noteLostFields(
    "A flowchart",
    trees.flatMap(({ document, guideline }) => [
      { ...document, guideline },
      ...Object.values(document.nodes),
    ]),
    (field) =>
      ["question", "guideline", "variables", "test", "cite", "acceptable", "forbidden"].includes(field),
    note,
  );
  const charts = trees.map(({ name, tree }) => ({ name, chart: mermaidOf(tree) }));
  if (extensionOf(out) === ".md")
    return new Map([[out, charts.map(({ chart }) => `\`\`\`mermaid\n${chart}\`\`\`\n`).join("\n")]]);
  const isFile = [".mmd", ".mermaid"].includes(extensionOf(out));
  if (isFile && charts.length > 1)
    throw new InputError({
      file: out,
      problem: `This can hold one chart, and there are ${charts.length} trees.`,
      fix: "Give --out a folder, or a .md file.",
    });
  return new Map(charts.map(({ name, chart }) => [isFile ? out : join(out, `${name}.mmd`), chart]));
}
