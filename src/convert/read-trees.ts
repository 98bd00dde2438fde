import { readdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { MEGA_FORMAT, megaPartsAt } from "../benchmark/mega-cdp/layout.ts";
import type { Benchmark } from "../benchmark/read.ts";
import { MANIFEST_FILE } from "../benchmark/source.ts";
import { unique } from "../support/collections.ts";
import type { Problem } from "../support/errors.ts";
import { extensionOf, kindOf, readText } from "../support/files.ts";
import { fileIn } from "../support/inside.ts";
import { checkSize, LIMITS } from "../support/limits.ts";
import { parseTreeSource } from "../tree/content.ts";
import { inspectTree, TREE_EXTENSIONS } from "../tree/read.ts";
import type { NamedTree, Note } from "./contents.ts";
import { importFhir } from "./fhir/import.ts";
import { importMegaTrees } from "./mega-cdp/import.ts";

/** The trees of a tree file, a FHIR file, a folder of either, or a MEGA-CDP folder. Faulty ones go to `problems`. */
export function treesAt(path: string, problems: Problem[], note: Note): NamedTree[] {
  if (kindOf(path) !== "folder") {
    checkSize(path, LIMITS.tableMegabytes);
    const isFhir = extensionOf(path) === ".json" && /"resourceType"\s*:/.test(readText(path));
    return isFhir ? importFhir(path, note) : treeFileAt(path, problems);
  }
  if (megaPartsAt(path).length > 0) return importMegaTrees(path, problems, note);
  return readdirSync(path)
    .filter(
      (name) =>
        TREE_EXTENSIONS.includes(extensionOf(name)) && !name.startsWith(".") && name !== MANIFEST_FILE,
    )
    .sort()
    .flatMap((name) => treesAt(fileIn(path, name), problems, note));
}

export function treesBehind(
  { cases, folder, origin }: Benchmark,
  problems: Problem[],
  note: Note,
): NamedTree[] {
  if (origin.format === MEGA_FORMAT) return importMegaTrees(folder, problems, note);
  return unique(cases.flatMap(({ tree }) => tree ?? [])).flatMap((path) =>
    treeFileAt(join(folder, path), problems, folder).map((named) => ({ ...named, path })),
  );
}

function treeFileAt(file: string, problems: Problem[], within?: string): NamedTree[] {
  const { treeFile, problems: found } = inspectTree(file, { within });
  problems.push(...found);
  if (treeFile === undefined) return [];
  const stemOf = (path: string): string => basename(path, extname(path));
  const { guideline: _, ...document } = Object(parseTreeSource(file, treeFile.source).parsed?.content);
  const guideline = treeFile.guideline && {
    name: stemOf(treeFile.guideline.file),
    text: treeFile.guideline.text,
  };
  return [{ name: stemOf(file), document, tree: treeFile.tree, guideline }];
}
