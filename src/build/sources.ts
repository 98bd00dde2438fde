import { createHash } from "node:crypto";
import { createReadStream, readdirSync } from "node:fs";
import { join, parse, relative, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { DOCUMENT_EXTENSIONS, readDocument } from "../guideline/document.ts";
import { unique } from "../support/collections.ts";
import { InputError, messageOf, type Problem } from "../support/errors.ts";
import { extensionOf, kindOf } from "../support/files.ts";
import { fileIn, isInside } from "../support/inside.ts";
import type { OnProgress } from "../support/progress.ts";
import type { Note } from "./review.ts";
import type { BuildFolder } from "./store/folder.ts";
import { freeName, guidelinePath, slugOf } from "./store/names.ts";

/** Reads the documents that are new or changed into `guidelines/`. A bad one is noted, and the rest go on. */
export async function readSources(
  paths: readonly string[],
  folder: BuildFolder,
  onProgress: OnProgress,
): Promise<Note[]> {
  const { guidelines } = folder.record;
  const notes: Note[] = [];
  const files = unique(
    paths.flatMap((path) => documentsAt(path, folder.root, notes)).map((file) => join(file)),
  );
  const sourceOf = (file: string): string => relative(folder.root, file).replaceAll(sep, "/");
  const named = new Set(files.map(sourceOf));
  const seen = new Map<string, string>();

  /** A document keeps its guideline if it moves, and a new edition takes the place of its namesake. */
  function nameOf(file: string, sourceHash: string): string {
    const [known] =
      [...guidelines].find(([, { source }]) => source === sourceOf(file)) ??
      [...guidelines].find(([, one]) => one.sourceHash === sourceHash) ??
      [];
    const isFree = (name: string): boolean => !named.has(guidelines.get(name)?.source ?? "");
    return known ?? freeName(slugOf(parse(file).name, "guideline"), isFree);
  }

  async function take(file: string): Promise<void> {
    const sourceHash = kindOf(file) ? await hashOfFile(file) : "";
    const twin = seen.get(sourceHash);
    if (twin) throw new Skipped(`This is a copy of ${twin}, so it was passed over.`);
    const name = nameOf(file, sourceHash);
    const path = guidelinePath(name);
    const earlier = guidelines.get(name);
    if (earlier?.sourceHash === sourceHash && folder.read(path) !== undefined) {
      earlier.source = sourceOf(file);
    } else {
      const { markdown, warnings } = await readDocument(file, { onProgress });
      const isItself = resolve(file) === resolve(folder.fileOf(path));
      if (!isItself && !folder.put(path, `${markdown}\n`)) {
        throw new InputError({
          problem: `This would replace ${folder.fileOf(path)}, which holds a person's edits.`,
          fix: "Move that file away to take this text, and make the edits again.",
        });
      }
      if (earlier) onProgress({ kind: "status", message: `Taking ${file} as the new edition of ${path}.` });
      guidelines.set(name, {
        read: [],
        halved: [],
        ...earlier,
        source: sourceOf(file),
        sourceHash,
        warnings,
      });
    }
    seen.set(sourceHash, file);
  }

  for (const [index, file] of files.entries()) {
    await take(file).catch((error) => {
      const kind = error instanceof Skipped ? "reading" : "file";
      notes.push(...problemsOf(error).map((problem): Note => ({ ...problem, kind, file })));
    });
    if (files.length > 1)
      onProgress({ kind: "count", task: "Reading files", done: index + 1, total: files.length });
  }
  for (const [name, { warnings }] of guidelines) {
    const file = folder.fileOf(guidelinePath(name));
    if (folder.read(guidelinePath(name)) === undefined) guidelines.delete(name);
    else notes.push(...warnings.map((problem): Note => ({ kind: "reading", file, problem, fix: "" })));
  }
  if (guidelines.size > 0) return notes;
  throw new InputError(
    notes.length > 0 ? notes : { problem: "No guideline was given.", fix: "Name a file." },
  );
}

class Skipped extends Error {}

function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  if (error instanceof Skipped) return [{ problem: error.message, fix: "" }];
  return [{ problem: `It could not be read (${messageOf(error)}).`, fix: "Check that it opens elsewhere." }];
}

function documentsAt(path: string, out: string, notes: Note[]): string[] {
  if (kindOf(path) !== "folder") return [path];
  const files = readdirSync(path, { recursive: true, encoding: "utf8" })
    // Hidden files, and the locks that Word leaves beside an open document.
    .filter((name) => !name.split(sep).some((part) => /^(?:\.|~\$)/.test(part)))
    .sort()
    .map((name) => join(path, name))
    .filter((file) => kindOf(file) === "file" && (isInside(out, path) || !isInside(out, file)));
  const isDocument = (file: string): boolean => DOCUMENT_EXTENSIONS.includes(extensionOf(file));
  const fix = `A guideline's name ends in one of ${DOCUMENT_EXTENSIONS.join(", ")}.`;
  for (const file of files.filter((one) => !isDocument(one)))
    notes.push({ kind: "reading", file, problem: "This file was passed over.", fix });
  if (!files.some(isDocument))
    notes.push({ kind: "file", file: path, problem: "This folder holds no guideline.", fix });
  return files.filter(isDocument).map((file) => fileIn(path, relative(path, file)));
}

async function hashOfFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex").slice(0, 16);
}
