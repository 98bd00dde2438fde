import { realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { kindOf } from "./files.ts";

/** Whether a path stays in a folder, both as it is written and once its links are followed. */
export function isInside(folder: string, file: string): boolean {
  const stays = (path: string): boolean => !isAbsolute(path) && path.split(sep)[0] !== "..";
  if (!stays(relative(folder, file))) return false;
  return kindOf(file) === undefined || stays(relative(realpathSync(folder), realpathSync(file)));
}
