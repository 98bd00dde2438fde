import { readdirSync } from "node:fs";
import { MANIFEST_FILE } from "../benchmark/read.ts";
import { InputError } from "../support/errors.ts";
import { extensionOf, kindOf } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { type InspectedTree, inspectTree, TREE_EXTENSIONS } from "../tree/read.ts";
import { checkNumbers } from "./check-numbers.ts";

/** `inspectTree`, with the checks that read a tree's words as the judges do. */
export function inspectTreeFully(file: string, within?: string): InspectedTree {
  return inspectTree(file, { within, moreChecks: checkNumbers });
}

/** Inspects a tree file, or each one in a folder. */
export function inspectTreesAt(path: string): InspectedTree[] {
  if (kindOf(path) !== "folder") return [inspectTreeFully(path)];
  const names = readdirSync(path).filter(
    (name) => TREE_EXTENSIONS.includes(extensionOf(name)) && !name.startsWith(".") && name !== MANIFEST_FILE,
  );
  if (names.length === 0) {
    throw new InputError({
      file: path,
      problem: "This folder has no tree files.",
      fix: "Name a .yaml or .json tree.",
    });
  }
  return names.sort().map((name) => inspectTreeFully(fileIn(path, name)));
}
