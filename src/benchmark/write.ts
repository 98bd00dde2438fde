import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../support/errors.ts";
import { kindOf, readText, writeJson, writeText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { fileIn } from "../support/inside.ts";
import { LIMITS, MEGABYTE, overLimit } from "../support/limits.ts";
import { lockFolder } from "../support/lock.ts";
import { FORMAT, readRecord } from "../support/stored.ts";
import { CASE_FILE, MANIFEST_FILE } from "./source.ts";

const hashes = z.record(z.string(), z.string()).default({});
const manifestSchema = z.object({ files: hashes, replaced: hashes });

/** Writes a benchmark's files, given by their paths in its folder. The manifest records what we wrote, so
 *  making the benchmark again replaces our own files and never one that a person wrote or edited. */
export function writeBenchmark(folder: string, files: ReadonlyMap<string, string>, settings: object): void {
  if (kindOf(folder) === "file") {
    throw new InputError({ file: folder, problem: "This is a file.", fix: "Give --out a folder." });
  }
  const size = Buffer.byteLength(files.get(CASE_FILE) ?? "") / MEGABYTE;
  if (size > LIMITS.jsonLinesMegabytes) {
    const [fact, limit] = [`The cases would take ${Math.ceil(size)} MB`, `${LIMITS.jsonLinesMegabytes} MB`];
    throw overLimit(join(folder, CASE_FILE), fact, limit, "Make fewer of them.");
  }
  using _lock = lockFolder(folder);
  const manifest = fileIn(folder, MANIFEST_FILE);
  const { files: ours, replaced } = kindOf(manifest)
    ? readRecord(manifest, manifestSchema)
    : manifestSchema.parse({});
  const found = new Map(
    [...files.keys()]
      .filter((path) => kindOf(fileIn(folder, path)))
      .map((path) => [path, hashOf(readText(join(folder, path)))]),
  );
  const written = Object.fromEntries([...files].map(([path, content]) => [path, hashOf(content)]));
  const edited = [...found].filter(
    ([path, hash]) => ![written[path], ours[path], replaced[path]].includes(hash),
  );
  if (edited.length > 0) {
    throw new InputError(
      edited.map(([path]) => ({
        file: join(folder, path),
        problem: "This file holds changes that the new benchmark would overwrite.",
        fix: "Move it away, or choose another --out.",
      })),
    );
  }

  const record = { format: FORMAT, settings, files: { ...ours, ...written } };
  // If we are killed half-way, the old files and the new must both be known for ours.
  writeJson(manifest, { ...record, replaced: Object.fromEntries(found) });
  for (const [path, content] of files) writeText(join(folder, path), content);
  writeJson(manifest, record);
}
