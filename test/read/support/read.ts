import { readDocument } from "../../../src/guideline/document.ts";
import { project } from "../../support/project.ts";

export const read = (name, content) => readDocument(project().write(name, content));

/** The lines of the Markdown that are not blank. */
export async function readLines(name, content) {
  return (await read(name, content)).markdown.split("\n").filter(Boolean);
}
