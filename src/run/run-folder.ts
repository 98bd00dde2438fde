import { readdirSync, rmdirSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../support/errors.ts";
import { kindOf, writeJson } from "../support/files.ts";
import { hashOf } from "../support/hash.ts";
import { fileIn, requireAllInside } from "../support/inside.ts";
import { lockFolder } from "../support/lock.ts";
import { FORMAT, readRecord } from "../support/stored.ts";

const MANIFEST_FILE = "run.json";
/** An evaluation's scores, a line for each model and case. */
export const RESULTS_FILE = "results.jsonl";

const manifestSchema = z.looseObject({
  command: z.string(),
  isFinished: z.boolean(),
  settings: z.record(z.string(), z.unknown()),
});
export type Manifest = z.output<typeof manifestSchema>;

export function readManifest(folder: string): Manifest | undefined {
  const file = fileIn(folder, MANIFEST_FILE);
  return kindOf(file) ? readRecord(file, manifestSchema) : undefined;
}

/** The same command gets the same folder, so that running it again resumes. */
export function defaultRunFolder(command: string, input: string, identity: unknown): string {
  const name = basename(resolve(input), kindOf(input) === "file" ? extname(input) : "");
  return join("runs", `${name}-${command}-${hashOf([resolve(input), identity]).slice(0, 6)}`);
}

/** The folder of one command's work, locked against any other while it is open. */
export class RunFolder implements Disposable {
  readonly path: string;
  /** What an earlier command left here. */
  readonly earlier?: Manifest;
  readonly #command: string;
  readonly #isNew: boolean;
  readonly #lock: Disposable;

  /** `contents` names what the command will write, none of which may be there unless it is a run's. */
  constructor(path: string, command: string, contents: readonly string[]) {
    const refuse = (problem: string): InputError =>
      new InputError({ file: path, problem, fix: "Choose another --out." });
    if (kindOf(path) === "file") throw refuse("This is a file, not a folder.");
    this.path = path;
    this.#command = command;
    this.#isNew = kindOf(path) === undefined;
    this.#lock = lockFolder(path);

    // Read under the lock, so that no other command can change it afterwards.
    try {
      this.earlier = readManifest(path);
      if (this.earlier && this.earlier.command !== command)
        throw refuse(`This folder holds a run of \`${this.earlier.command}\`.`);
      const stranger = this.earlier ? undefined : contents.find((name) => kindOf(join(path, name)));
      if (stranger) throw refuse(`This folder is not a run, and its ${stranger} would be overwritten.`);
      for (const name of contents) requireAllInside(path, name);
    } catch (error) {
      this.#lock[Symbol.dispose]();
      throw error;
    }
  }

  record(manifest: Pick<Manifest, "isFinished" | "settings"> & Record<string, unknown>): void {
    writeJson(join(this.path, MANIFEST_FILE), { format: FORMAT, command: this.#command, ...manifest });
  }

  [Symbol.dispose](): void {
    this.#lock[Symbol.dispose]();
    // A command that failed before it began leaves no empty run behind.
    if (this.#isNew && kindOf(this.path) && readdirSync(this.path).length === 0) rmdirSync(this.path);
  }
}
