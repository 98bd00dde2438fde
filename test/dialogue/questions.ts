import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { rulePatient } from "../../src/evaluate/dialogue/rule-patient.ts";
import { readTree } from "../../src/tree/read.ts";
import { EXAMPLES } from "../support/project.ts";

export function treeNamed(name) {
  const own = join(import.meta.dirname, "trees", `${name}.yaml`);
  return readTree(existsSync(own) ? own : join(EXAMPLES, `${name}.yaml`)).tree;
}

const REPLIES = {
  yes: /^(?:Yes|是)(?:$|[,，])/,
  no: /^(?:No|否)(?:$|[,，])/,
  unknown: /^(?:Unknown|不清楚)$/,
};

/** Puts a file's questions to the rule patient. A value in place of a yes or a no counts as `unknown`. */
export async function marksFor(file) {
  const marks = [];
  for (const group of parse(readFileSync(join(import.meta.dirname, "questions", file), "utf8"))) {
    const tree = group.tree && treeNamed(group.tree);
    const language = tree?.language ?? group.language;
    const patient = rulePatient({ vignette: "", ...group, language }, tree, { yesNo: false });
    for (const kind of ["yes", "no", "unknown", "value", "unrelated"]) {
      for (const line of group[kind]?.trim().split("\n") ?? []) {
        const [question, value] = line.split(" => ");
        const { text } = await patient(question, []);
        const expected = value ? new RegExp(value) : (REPLIES[kind] ?? REPLIES.unknown);
        const isWithheld =
          kind in REPLIES ? !REPLIES.yes.test(text) && !REPLIES.no.test(text) : REPLIES.unknown.test(text);
        const mark = expected.test(text) ? "right" : isWithheld ? "unknown" : "wrong";
        marks.push({
          tree: group.tree,
          language,
          isRelated: kind !== "unrelated",
          question,
          kind,
          text,
          mark,
        });
      }
    }
  }
  return marks;
}
