import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../support/errors.ts";
import { kindOf, PRIVATE_FOLDER, readText, writeJson, writeText } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { FORMAT, readRecord } from "../support/stored.ts";
import { MANIFEST_FILE } from "./read.ts";

const manifestSchema = z.object({ files: z.record(z.string(), z.string()) });

/** Writes a benchmark's files, given by their paths in its folder. The manifest records what we wrote, so
 *  making the benchmark again replaces our own files and never one that a person wrote or edited. */
export function writeBenchmark(folder: string, files: ReadonlyMap<string, string>, settings: object): void {
  if (kindOf(folder) === "file") {
    throw new InputError({ file: folder, problem: "This is a file.", fix: "Give --out a folder." });
  }
  const manifest = join(folder, MANIFEST_FILE);
  const ours = kindOf(manifest) ? readRecord(manifest, manifestSchema).files : {};
  const edited = [...files].filter(([path, content]) => {
    const file = join(folder, path);
    return kindOf(file) && ![hashOf(content), ours[path]].includes(hashOf(readText(file)));
  });
  if (edited.length > 0) {
    throw new InputError(
      edited.map(([path]) => ({
        file: join(folder, path),
        problem: "This file holds changes that the new benchmark would overwrite.",
        fix: "Move it away, or choose another --out.",
      })),
    );
  }

  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true, mode: PRIVATE_FOLDER });
    writeText(join(folder, path), content);
  }
  const written = Object.fromEntries([...files].map(([path, content]) => [path, hashOf(content)]));
  writeJson(manifest, { format: FORMAT, settings, files: { ...ours, ...written } });
}
