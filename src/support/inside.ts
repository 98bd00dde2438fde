import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "./errors.ts";
import { isLink, kindOf } from "./files.ts";

/** Whether a path stays in a folder, both as it is written and once its links are followed. */
export function isInside(folder: string, file: string): boolean {
  const stays = (path: string): boolean => !isAbsolute(path) && path.split(sep)[0] !== "..";
  if (!stays(relative(folder, file))) return false;
  const [realFolder, realFile] = [realPathOf(resolve(folder)), realPathOf(resolve(file))];
  return realFolder !== undefined && realFile !== undefined && stays(relative(realFolder, realFile));
}

/** A file of a folder that may have come from a stranger. It need not exist yet. */
export function fileIn(folder: string, path: string): string {
  const file = join(folder, path);
  if (isInside(folder, file)) return file;
  throw new InputError({
    file,
    problem: `This leads out of ${folder}.`,
    fix: "Put a copy of what it leads to in the folder.",
  });
}

/** The same, for a path that other programs will write under, and which may be a folder. */
export function requireAllInside(folder: string, path: string): void {
  const file = fileIn(folder, path);
  if (!lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const name of readdirSync(file)) requireAllInside(folder, join(path, name));
}

/** A file that is not there yet can still lie behind a linked folder. A broken link could lead anywhere. */
function realPathOf(path: string): string | undefined {
  if (kindOf(path)) return realpathSync.native(path);
  if (isLink(path) || dirname(path) === path) return undefined;
  const parent = realPathOf(dirname(path));
  return parent && join(parent, basename(path));
}
